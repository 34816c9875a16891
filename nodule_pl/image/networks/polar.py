"""The default network, which reads a nodule along rays from its axis."""

from typing import Annotated

import torch
from pydantic import Field, PositiveInt, validate_call
from torch import Tensor, nn
from torch.nn.functional import grid_sample, max_pool2d

from nodule_pl.image.networks.head import ClassHead, standard_size
from nodule_pl.image.networks.ray_statistics import (
    INTENSITIES_PER_CHANNEL,
    OUTLINE_STATISTICS,
    intensity_statistics,
    outline_statistics,
)
from nodule_pl.image.networks.shell_features import SHELL_FEATURES, calcium_sign, shell_features
from nodule_pl.settings import Probability


class PolarNetwork(nn.Module):
    """Three convolutions over angle and radius. The first spans all the slices. It returns logits.

    Unrolled, the outline is a line, a lobe is a bend in it and a spicule is a stroke across it,
    whichever way they point. So one example teaches every direction.
    """

    @validate_call
    def __init__(
        self,
        *,
        in_channels: int,
        class_names: list[str],
        patch_shape: tuple[int, int, int],
        widths: tuple[PositiveInt, PositiveInt, PositiveInt],
        dropout: Probability,
        intensity_statistics: bool,
        outline_statistics: bool,
        ordered_opacity: bool,
        shared_outline: Annotated[float, Field(ge=0, lt=1)],
        shell_statistics: bool = False,
        calcium_line: bool = False,
    ) -> None:
        super().__init__()
        first, second, third = widths
        self.convolutions = nn.Sequential(
            RingBlock(in_channels * patch_shape[0] + 1, first),
            RingBlock(first, second, stride=2),
            RingBlock(second, third),
        )
        self.intensity_statistics = intensity_statistics
        self.outline_statistics = outline_statistics
        self.shell_statistics = shell_statistics
        features = 2 * third + 1
        if intensity_statistics:
            features += in_channels * INTENSITIES_PER_CHANNEL
        if outline_statistics:
            features += OUTLINE_STATISTICS
        if shell_statistics:
            features += SHELL_FEATURES
        self.head = ClassHead(
            features,
            class_names,
            dropout=dropout,
            ordered_opacity=ordered_opacity,
            shared_outline=shared_outline,
            calcium_line=calcium_line,
        )

    def forward(
        self, image: Tensor, spacing_mm: Tensor, diameter_mm: Tensor, shells: Tensor
    ) -> Tensor:
        rays, reach = unroll(image)
        half_width_mm = spacing_mm[:, -1] * image.shape[-1] / 2
        radii = (2 * half_width_mm / diameter_mm).view(-1, 1, 1, 1) * reach
        distance = (radii.clamp(max=3) / 2).expand(-1, -1, rays.shape[-2], -1)
        stacked = torch.cat([rays.flatten(1, 2), distance], dim=1)
        maps = self.convolutions(stacked.contiguous(memory_format=torch.channels_last)).float()
        size = standard_size(diameter_mm)
        features = [maps.mean(dim=(2, 3)), max_pool2d(maps, maps.shape[2:]).flatten(1), size]
        if self.intensity_statistics:
            features.append(intensity_statistics(rays, radii))
        if self.outline_statistics:
            features.append(outline_statistics(rays, radii, half_width_mm / len(reach)))
        if self.shell_statistics:
            features.append(shell_features(shells))
        return self.head(torch.cat(features, dim=1), size, calcium_sign(shells))


class RingBlock(nn.Module):
    """Convolution, batch normalisation and ReLU, with the last ray next to the first."""

    def __init__(self, inputs: int, outputs: int, *, stride: int = 1) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, 3, stride, padding=(0, 1), bias=False)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, maps: Tensor) -> Tensor:
        rays = maps.shape[2]
        wrapped = torch.arange(-1, rays + 1, device=maps.device) % rays
        ring = maps.movedim(1, -1).index_select(1, wrapped).movedim(-1, 1)
        return self.norm(self.conv(ring)).relu_()


def unroll(image: Tensor) -> tuple[Tensor, Tensor]:
    """(batch, channels, slices, rays, steps), and each step's share of the way to the edge.

    A patch W voxels wide gives W rays of W / 2 steps. The first ray runs along x.
    """
    count, width = len(image), image.shape[-1]
    angles = torch.arange(width, device=image.device)[:, None] * (2 * torch.pi / width)
    reach = (torch.arange(width // 2, device=image.device) + 0.5) / (width // 2)
    grid = torch.stack([angles.cos() * reach, angles.sin() * reach], dim=-1)
    rays = grid_sample(
        image.flatten(1, 2), grid.expand(count, -1, -1, -1), "bilinear", "border", False
    )
    return rays.unflatten(1, image.shape[1:3]), reach
