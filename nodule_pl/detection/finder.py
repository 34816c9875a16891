"""The spots in the lungs that could be a nodule or a mass."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import ndimage
from torch.nn import functional

from nodule_pl.detection.lungs import Lungs
from nodule_pl.detection.outlining import CPU
from nodule_pl.detection.unet import STRIDE, Finder, trained
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.isotropic import Grid

WEIGHTS = Path(__file__).with_name("finder.pt")
LOWEST_LOGIT = -2.5
# A slab of the scan at a time, with this many voxels of its neighbours on each side.
SLAB, OVERLAP = 96, 8


@dataclass(frozen=True)
class Scale:
    """For lesions of one size: how far beyond aerated lung to look, and how many spots to keep."""

    margin_mm: float
    count: int


# On a grid three times as coarse, a mass looks as a nodule does.
NODULES, MASSES = Scale(10, 60), Scale(40, 10)


@dataclass(frozen=True)
class Spot:
    centre_lps_mm: Array
    diameter_mm: float
    logit: float


def find_spots(
    grid: Grid, lungs: Lungs, device: torch.device = CPU, weights: Path = WEIGHTS
) -> list[Spot]:
    network = trained(Finder, weights, device)
    return [*search(network, grid, lungs, NODULES), *search(network, grid.coarse, lungs, MASSES)]


def search(network: torch.nn.Module, grid: Grid, lungs: Lungs, scale: Scale) -> list[Spot]:
    spots = spots_in(_logits(network, grid, lungs, scale.margin_mm))
    centres = np.reshape([spot.centre_lps_mm for spot in spots], (-1, 3))
    near = lungs.distances_mm(centres) <= scale.margin_mm
    return [spot for spot, is_near in zip(spots, near, strict=True) if is_near][: scale.count]


def spots_in(logits: Grid) -> list[Spot]:
    """One for each patch of positive logits, and for each lesser peak. The likeliest come first."""
    values = logits.hu.numpy()
    likely = np.argwhere(values > LOWEST_LOGIT)
    parts, count = ndimage.label(values > 0)
    labels, heights = parts[tuple(likely.T)], values[tuple(likely.T)]
    spots = []
    for part in range(1, count + 1):
        own = labels == part
        diameter_mm = logits.voxel_mm * (6 * own.sum() / np.pi) ** (1 / 3)
        spots.append(
            Spot(logits.to_lps_mm(likely[own].mean(axis=0)), diameter_mm, float(heights[own].max()))
        )
    for voxel, height in zip(likely[labels == 0], heights[labels == 0], strict=True):
        if height >= values[tuple(map(slice, np.maximum(voxel - 2, 0), voxel + 3))].max():
            spots.append(
                Spot(logits.to_lps_mm(voxel.astype(float)), 2 * logits.voxel_mm, float(height))
            )
    return sorted(spots, key=lambda spot: -spot.logit)


@torch.inference_mode()
def _logits(network: torch.nn.Module, grid: Grid, lungs: Lungs, margin_mm: float) -> Grid:
    """At half the grid's resolution. In each slab, only the box round the lungs is looked at."""
    device, size = next(network.parameters()).device, np.array(grid.hu.shape)
    logits = torch.full(tuple((size + 1) // 2), 2 * LOWEST_LOGIT)
    lung = grid.to_zyx(lungs.grid.to_lps_mm(np.argwhere(lungs.mask).astype(float)))
    margin = margin_mm / grid.voxel_mm
    first, last = _even_box(lung, margin, size)
    for start in range(first[0], last[0], SLAB):
        stop = min(start + SLAB, last[0])
        near = lung[(lung[:, 0] >= start - margin) & (lung[:, 0] <= stop + margin)]
        if not len(near):
            continue
        low, high = _even_box(near, margin, size)
        low[0], high[0] = max(start - OVERLAP, 0), min(stop + OVERLAP, size[0])
        found = padded_logits(network, grid.hu[tuple(map(slice, low, high))].to(device)).cpu()
        found = found[(start - low[0]) // 2 : (stop - low[0] + 1) // 2]
        low[0] = start
        logits[tuple(map(slice, low // 2, low // 2 + found.shape))] = found
    return Grid(logits, grid.origin_lps_mm + grid.voxel_mm / 2, 2 * grid.voxel_mm)


def _even_box(
    points: Array, margin: float, size: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    low = ((points.min(axis=0) - margin).clip(min=0) // 2 * 2).astype(int)
    return low, np.minimum(points.max(axis=0) + margin + 1, size).astype(int)


def padded_logits(network: torch.nn.Module, hu: torch.Tensor) -> torch.Tensor:
    padding = [extra for count in reversed(hu.shape) for extra in (0, -count % STRIDE)]
    logits = network(functional.pad(hu[None], padding, mode="replicate"))[0]
    return logits[tuple(slice((count + 1) // 2) for count in hu.shape)]
