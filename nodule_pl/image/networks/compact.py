"""A small Cartesian network. Models of format version 1 hold it."""

import torch
from pydantic import PositiveInt, validate_call
from torch import Tensor, nn
from torch.nn.functional import interpolate

from nodule_pl.image.networks.blocks import ConvBlock
from nodule_pl.image.networks.zones import ZONE_COUNT, zones_of
from nodule_pl.settings import Probability

HISTOGRAM_BINS = 8
HIDDEN_UNITS = 128


class CompactNetwork(nn.Module):
    """Five convolutions, pooled over concentric zones instead of over the whole patch.

    Opacity shows in the core, margins at the rim and pleura in the surround, so the head sees
    each stage's mean, and a soft histogram of the input, for each zone. It returns logits.
    """

    @validate_call
    def __init__(
        self,
        *,
        in_channels: int,
        out_channels: int,
        widths: tuple[PositiveInt, PositiveInt, PositiveInt],
        dropout: Probability,
    ) -> None:
        super().__init__()
        first, second, third = widths
        self.stages = nn.ModuleList(
            [
                ConvBlock(in_channels + 1, first, stride=(2, 1, 1)),
                nn.Sequential(
                    ConvBlock(first, second, kernel=(1, 3, 3), stride=(1, 2, 2)),
                    ConvBlock(second, second, kernel=(1, 3, 3)),
                ),
                nn.Sequential(
                    ConvBlock(second, third, stride=(2, 2, 2)),
                    ConvBlock(third, third, kernel=(1, 3, 3)),
                ),
            ]
        )
        features = ZONE_COUNT * (sum(widths) + in_channels * HISTOGRAM_BINS) + 1
        self.head = nn.Sequential(
            nn.BatchNorm1d(features),
            nn.Dropout(dropout),
            nn.Linear(features, HIDDEN_UNITS),
            nn.ReLU(),
            nn.Linear(HIDDEN_UNITS, out_channels),
        )
        self.to(memory_format=torch.channels_last_3d)  # type: ignore[call-overload]

    def forward(self, image: Tensor, spacing_mm: Tensor, diameter_mm: Tensor) -> Tensor:
        radii = _radii(image, spacing_mm, diameter_mm)
        zones = zones_of(radii)
        pooled = [_pool(_histogram(image), zones), diameter_mm.log()[:, None]]
        distance = radii.clamp(max=3)[:, :, None].expand(-1, -1, image.shape[2], -1, -1)
        features = torch.cat([image, distance], dim=1)
        features = features.contiguous(memory_format=torch.channels_last_3d)
        for stage in self.stages:
            features = stage(features)
            pooled.append(_pool(features, zones))
        return self.head(torch.cat(pooled, dim=1))


def _radii(image: Tensor, spacing_mm: Tensor, diameter_mm: Tensor) -> Tensor:
    """(batch, 1, H, W): the in-plane distance from the centre, in radii of the nodule."""
    y, x = (torch.arange(side, device=image.device) - (side - 1) / 2 for side in image.shape[3:])
    _, step_y, step_x = (spacing_mm / (diameter_mm[:, None] / 2)).T[..., None, None, None]
    return torch.hypot(y[:, None] * step_y, x * step_x)


def _histogram(image: Tensor) -> Tensor:
    """How far each voxel passes each of several levels, for the middle half of the slices."""
    quarter = image.shape[2] // 4
    middle = image[:, :, None, quarter:-quarter] * HISTOGRAM_BINS
    levels = torch.arange(HISTOGRAM_BINS, device=image.device).view(-1, 1, 1, 1)
    return (middle - levels).clamp_(0, 1).flatten(1, 2)


def _pool(features: Tensor, zones: Tensor) -> Tensor:
    """(batch, zones × channels): each channel's mean over each zone and all depths."""
    weights = interpolate(zones, features.shape[3:], mode="area").flatten(2)
    weights = weights / weights.sum(dim=-1, keepdim=True)
    plane = features.movedim(1, -1).mean(dim=1).flatten(1, 2)
    return (weights @ plane.float()).flatten(1).float()
