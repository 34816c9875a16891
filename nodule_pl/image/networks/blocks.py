"""The convolution block of both networks."""

import torch
from torch import Tensor, nn
from torch.nn.functional import conv3d

from nodule_pl.image.networks.cpu.winograd import pays, winograd_conv3d

Triple = tuple[int, int, int]


def guarded_conv3d(
    features: Tensor,
    weight: Tensor,
    *,
    padding: int | tuple[int, ...],
    stride: tuple[int, ...] = (1, 1, 1),
) -> Tensor:
    """Stays in fp32 on a CPU where a feature map's depth is 2.

    There, bf16 convolutions on AVX-512 return wrong or infinite weight gradients.
    """
    depth = features.shape[2]
    if features.device.type == "cpu" and 2 in (depth, -(-depth // stride[0])):
        with torch.autocast("cpu", enabled=False):
            return conv3d(features.to(weight.dtype), weight, None, stride, padding)
    return conv3d(features, weight, None, stride, padding)


class ConvBlock(nn.Module):
    """Convolution, batch normalisation and ReLU. The normalisation makes a bias redundant."""

    def __init__(
        self, inputs: int, outputs: int, *, kernel: Triple = (3, 3, 3), stride: Triple = (1, 1, 1)
    ) -> None:
        super().__init__()
        self.conv = nn.Conv3d(inputs, outputs, kernel, stride, bias=False)
        self.norm = nn.BatchNorm3d(outputs)
        self.padding = tuple(side // 2 for side in kernel)

    def forward(self, features: Tensor) -> Tensor:
        weight, stride = self.conv.weight, self.conv.stride
        if self.padding == stride == (1, 1, 1) and pays(features):
            features = winograd_conv3d(features, weight)
        else:
            features = guarded_conv3d(features, weight, padding=self.padding, stride=stride)
        return self.norm(features).relu_()
