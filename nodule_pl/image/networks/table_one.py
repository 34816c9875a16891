"""The paper's image classifier."""

from collections import OrderedDict

import torch
from pydantic import validate_call
from torch import Tensor, nn

from nodule_pl.image.networks.blocks import ConvBlock
from nodule_pl.image.networks.cpu.skip_padding import PaddedBatch
from nodule_pl.settings import Probability

# Skipping the padding pays up to this share of filled voxels.
MAX_FILLED_SHARE = 0.4
# The faces of the last feature map, a quarter of the size, reach 6 voxels in, and must not meet.
MIN_SIDE = 4 * 13


class TableOneNetwork(nn.Module):
    """The shallow VGG of Momoki et al., Table I, with its layer names. It returns logits."""

    @validate_call
    def __init__(self, *, in_channels: int, out_channels: int, dropout: Probability) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            OrderedDict(
                conv1=nn.Sequential(ConvBlock(in_channels, 8), ConvBlock(8, 8)),
                pool1=nn.MaxPool3d(2),
                conv2=nn.Sequential(ConvBlock(8, 32), ConvBlock(32, 32)),
                pool2=nn.MaxPool3d(2),
                conv3=nn.Sequential(ConvBlock(32, 64), ConvBlock(64, 64)),
                conv4=nn.Sequential(ConvBlock(64, 128), ConvBlock(128, 256)),
                avg_pool=nn.Sequential(nn.AdaptiveAvgPool3d(1), nn.Flatten()),
                fc1=nn.Sequential(nn.Linear(256, 512), nn.ReLU(), nn.Dropout(dropout)),
                fc2=nn.Linear(512, out_channels),
            )
        )
        self.to(memory_format=torch.channels_last_3d)  # type: ignore[call-overload]

    def forward(self, image: Tensor) -> Tensor:
        fits = all(side >= MIN_SIDE and side % 4 == 0 for side in image.shape[2:])
        # On a GPU, one large convolution beats many small ones.
        if fits and image.device.type == "cpu":
            padded = PaddedBatch.of(image)
            if padded.filled_share <= MAX_FILLED_SHARE:
                return self._skipping_padding(padded)
        return self.layers(image)

    def _skipping_padding(self, padded: PaddedBatch) -> Tensor:
        for layer in self.layers.modules():
            if isinstance(layer, ConvBlock):
                padded = padded.convolve(layer.conv.weight).normalise_and_rectify(layer.norm)
            elif isinstance(layer, nn.MaxPool3d):
                padded = padded.max_pool()
        *_, fc1, fc2 = self.layers
        return fc2(fc1(padded.average()))
