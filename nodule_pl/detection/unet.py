"""The small U-Net that both finds and outlines nodules. `make locator` rebuilds its weights."""

from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

# One shows faint ground glass, and the other everything up to soft tissue.
WINDOWS_HU = [(-1000, -400), (-1000, 300)]
# A side of the input must be a multiple of this.
STRIDE = 8
FINDER_WIDTHS, OUTLINER_WIDTHS = (16, 32, 48), (32, 48, 64)
OPACITIES = ["solid", "part_solid", "ground_glass"]


class UNet(nn.Module):
    """It folds each 2³ block of voxels into channels, and so never works at full resolution."""

    def __init__(self, widths: tuple[int, int, int], outputs: int) -> None:
        super().__init__()
        fine, middle, coarse = widths
        self.fine = _block(8 * len(WINDOWS_HU), fine)
        self.middle = nn.Sequential(_block(fine, middle, stride=2), _block(middle, middle))
        self.coarse = nn.Sequential(
            _block(middle, coarse, stride=2), _block(coarse, coarse), _block(coarse, coarse)
        )
        self.to_middle, self.to_fine = nn.Conv3d(coarse, middle, 1), nn.Conv3d(middle, fine, 1)
        self.up_middle, self.up_fine = _block(middle, middle), _block(fine, fine)
        self.last = nn.Conv3d(fine, outputs, 1)

    def features(self, hu: Tensor) -> tuple[Tensor, Tensor]:
        """From (batch, z, y, x): the outputs at half resolution, and the features at a quarter."""
        count, depth, height, width = hu.shape
        blocks = hu.reshape(count, depth // 2, 2, height // 2, 2, width // 2, 2)
        folded = blocks.permute(0, 1, 3, 5, 2, 4, 6).flatten(4)
        windows = [((folded - low) / (high - low)).clamp_(0, 1) for low, high in WINDOWS_HU]
        fine = self.fine(torch.cat(windows, dim=-1).permute(0, 4, 1, 2, 3))
        middle = self.middle(fine)
        middle = self.up_middle(middle + _doubled(self.to_middle(self.coarse(middle))))
        return self.last(self.up_fine(fine + _doubled(self.to_fine(middle)))), middle


class Finder(UNet):
    """Gives each 2³ block a logit for lying in a nodule."""

    def __init__(self) -> None:
        super().__init__(FINDER_WIDTHS, 1)

    def forward(self, hu: Tensor) -> Tensor:
        return self.features(hu)[0][:, 0]


class Outliner(UNet):
    """Of what lies at the middle of a crop: each voxel's logit for being part of it, and its own
    logits for being a nodule and for each of `OPACITIES`."""

    def __init__(self) -> None:
        super().__init__(OUTLINER_WIDTHS, 8)
        width = OUTLINER_WIDTHS[1]
        self.judge = nn.Sequential(
            nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, 1 + len(OPACITIES))
        )

    def forward(self, hu: Tensor) -> tuple[Tensor, Tensor]:
        folded, middle = self.features(hu)
        mask = folded.unflatten(1, (2, 2, 2)).permute(0, 4, 1, 5, 2, 6, 3).reshape(hu.shape)
        core, round_it = middle[..., 3:-3, 3:-3, 3:-3], middle[..., 1:-1, 1:-1, 1:-1]
        return mask, self.judge(torch.cat([core.mean((2, 3, 4)), round_it.mean((2, 3, 4))], dim=1))


@cache
def trained(kind: type[nn.Module], weights: Path, device: torch.device) -> nn.Module:
    """Ready to predict, with each normalisation folded into the convolution before it."""
    with torch.device("meta"):  # Drawing first weights would disturb a seeded run.
        network = kind()
    network.load_state_dict(torch.load(weights, weights_only=True), assign=True)
    for block in network.float().eval().modules():
        for (name, layer), (next_name, norm) in pairwise([*block.named_children()]):
            if isinstance(norm, nn.BatchNorm2d | nn.BatchNorm3d):
                block.add_module(name, fuse_conv_bn_eval(cast(nn.Conv3d, layer), norm))
                block.add_module(next_name, nn.Identity())
    layout = torch.channels_last_3d if isinstance(network, UNet) else torch.channels_last
    return network.to(device, memory_format=layout)  # type: ignore[call-overload]


def _block(inputs: int, outputs: int, *, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv3d(inputs, outputs, 3, stride, padding=1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm3d(outputs), nn.ReLU(inplace=True))


def _doubled(maps: Tensor) -> Tensor:
    return functional.interpolate(maps, scale_factor=2)
