"""Measurements along the rays that a few dozen labels are too few to teach a network to make.

`rays` is (batch, channels, slices, rays, steps), and `radii` is (batch, 1, 1, steps): how far out
each step lies, in radii of the nodule.
"""

import numpy as np
import torch
from torch import Tensor

from nodule_pl.image.networks.zones import ZONE_COUNT, zones_of

# Taken over the rays, so that a vessel or the pleura on one side moves only the last.
QUANTILES = [0.125, 0.5, 0.875]
# Waves per turn of the outline: an oval, lobes, bumps and spikes.
BANDS = [slice(2, 3), slice(3, 6), slice(6, 10), slice(10, None)]
INTENSITIES_PER_CHANNEL = len(QUANTILES) * ZONE_COUNT
OUTLINE_STATISTICS = len(QUANTILES) + 1 + len(BANDS) + ZONE_COUNT
# In radii: what is surely inside, where the edge may lie, and beyond which nothing is nodule.
CORE, SURELY_INSIDE, EDGE_SPAN, OUTERMOST = 0.8, 0.6, (0.5, 1.4), 1.35
MIN_CONTRAST = 0.1


def intensity_statistics(rays: Tensor, radii: Tensor) -> Tensor:
    """Each channel's quantiles over the rays, averaged over each zone."""
    ranked = _quantiles(_middle_slices(rays).mean(dim=2), QUANTILES, dim=2)
    return _zone_means(ranked.flatten(1, 2), radii)


def outline_statistics(rays: Tensor, radii: Tensor, step_mm: Tensor) -> Tensor:
    """How sharp the edge is, how wavy the outline, and how streaked each zone."""
    middle = _middle_slices(rays)
    filling = _filling(middle[:, :2].mean(dim=1), radii)
    parts = [
        edge_sharpness(filling, radii, step_mm),
        outline_waves(filling, radii),
        _streaks(middle[:, 0], radii),
    ]
    return torch.cat(parts, dim=1)


def edge_sharpness(filling: Tensor, radii: Tensor, step_mm: Tensor) -> Tensor:
    """The log of each ray's steepest fall per millimetre near the rim, as quantiles."""
    near_rim = (radii[..., 1:] > EDGE_SPAN[0]) & (radii[..., 1:] < EDGE_SPAN[1])
    steepest = (-filling.diff(dim=-1) * near_rim).amax(dim=-1).mean(dim=1).clamp(min=0)
    return (_quantiles(steepest / step_mm[:, None], QUANTILES, dim=1) + 0.05).log()


def outline_waves(filling: Tensor, radii: Tensor) -> Tensor:
    """The mean distance to the outline in radii, and the log of its waves' size in each band."""
    inside = torch.maximum((2 * filling - 0.5).clamp(0, 1), (radii < SURELY_INSIDE).float())
    unbroken = inside.cummin(dim=-1).values * (radii < OUTERMOST)
    distances = unbroken.sum(dim=-1) * 2 * radii[..., 0]
    waves = torch.view_as_real(torch.fft.rfft(distances, norm="forward"))
    power = waves.square().sum(dim=-1).mean(dim=1)
    sizes = [(power[:, band].sum(dim=1) + 1e-5).log() / 2 for band in BANDS]
    return torch.stack([distances.mean(dim=(1, 2)), *sizes], dim=1)


def _filling(tissue: Tensor, radii: Tensor) -> Tensor:
    """0 at the brightness of the lung round the nodule, and 1 at that of its core."""
    central = tissue[:, tissue.shape[1] // 2, None]
    core = (_quantiles(central, [0.5], dim=2) * (radii < CORE)).amax(-1, keepdim=True)
    lung = _quantiles(central[..., -3:].flatten(1), [0.25], dim=1).view(-1, 1, 1, 1)
    return (tissue - lung) / (core - lung).clamp(min=MIN_CONTRAST)


def _streaks(lung: Tensor, radii: Tensor) -> Tensor:
    """The log of how far the typical ray differs from its two neighbours, in each zone."""
    contrast = (2 * lung - lung.roll(1, dims=2) - lung.roll(-1, dims=2)).abs().mean(dim=1)
    return (_zone_means(_quantiles(contrast, [0.5], dim=1), radii) + 0.003).log()


def _middle_slices(rays: Tensor) -> Tensor:
    depth = rays.shape[2]
    return rays[:, :, depth // 4 : depth - depth // 4]


def _quantiles(values: Tensor, shares: list[float], *, dim: int) -> Tensor:
    """They take the place of the axis `dim`."""
    if values.requires_grad or values.device.type != "cpu":
        return values.quantile(values.new_tensor(shares), dim=dim).movedim(0, dim)
    # NumPy sorts short rows several times as fast as torch does.
    ordered, ranks = np.sort(values.numpy(), dim), np.multiply(shares, values.shape[dim] - 1)
    below, above = (
        torch.from_numpy(ordered.take(to(ranks).astype(int), dim)) for to in (np.floor, np.ceil)
    )
    return below.lerp(above, values.new_tensor(ranks % 1).view(-1, *[1] * (values.ndim - dim - 1)))


def _zone_means(profiles: Tensor, radii: Tensor) -> Tensor:
    """From (batch, profiles, steps), (batch, zones × profiles)."""
    weights = zones_of(radii)
    weights = weights / weights.sum(dim=-1, keepdim=True)
    return (weights * profiles[:, None]).sum(dim=-1).flatten(1)
