"""The convolution block of both networks."""

import torch
from torch import Tensor, nn

Triple = tuple[int, int, int]


class GuardedConv3d(nn.Conv3d):
    """Stays in fp32 on a CPU where a feature map's depth is 2.

    There, bf16 convolutions on AVX-512 return wrong or infinite weight gradients.
    """

    def forward(self, features: Tensor) -> Tensor:
        depth = features.shape[2]
        if features.device.type == "cpu" and 2 in (depth, -(-depth // self.stride[0])):
            with torch.autocast("cpu", enabled=False):
                return super().forward(features.float())
        return super().forward(features)


def conv_block(
    inputs: int, outputs: int, *, kernel: Triple = (3, 3, 3), stride: Triple = (1, 1, 1)
) -> nn.Sequential:
    """Convolution, batch normalisation and ReLU. The normalisation makes a bias redundant."""
    depth, height, width = (side // 2 for side in kernel)
    return nn.Sequential(
        GuardedConv3d(inputs, outputs, kernel, stride, (depth, height, width), bias=False),
        nn.BatchNorm3d(outputs),
        nn.ReLU(inplace=True),
    )
