"""The paper's image classifier."""

from collections import OrderedDict

from torch import Tensor, nn

from nodule_pl.image.networks.blocks import conv_block


class TableOneNetwork(nn.Module):
    """The shallow VGG of Momoki et al., Table I, with its layer names. It returns logits."""

    def __init__(self, *, channels: int, classes: int, dropout: float) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            OrderedDict(
                conv1=nn.Sequential(conv_block(channels, 8), conv_block(8, 8)),
                pool1=nn.MaxPool3d(2),
                conv2=nn.Sequential(conv_block(8, 32), conv_block(32, 32)),
                pool2=nn.MaxPool3d(2),
                conv3=nn.Sequential(conv_block(32, 64), conv_block(64, 64)),
                conv4=nn.Sequential(conv_block(64, 128), conv_block(128, 256)),
                avg_pool=nn.Sequential(nn.AdaptiveAvgPool3d(1), nn.Flatten()),
                fc1=nn.Sequential(nn.Linear(256, 512), nn.ReLU(), nn.Dropout(dropout)),
                fc2=nn.Linear(512, classes),
            )
        )

    def forward(self, image: Tensor, spacing_mm: Tensor, diameter_mm: Tensor) -> Tensor:
        """Spacing and diameter go unused: at a fixed spacing, the image shows the size."""
        return self.layers(image)
