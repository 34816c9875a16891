"""Outlining and measuring what lies at a rough point."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial.distance import pdist
from scipy.special import expit, softmax

from nodule_pl.detection.unet import OPACITIES, Outliner, trained
from nodule_pl.errors import InputError
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.isotropic import Grid, isotropic
from nodule_pl.scans.volumes import Scan

WEIGHTS = Path(__file__).with_name("outliner.pt")
CPU = torch.device("cpu")
# A view has this many voxels a side, and a nodule spans `ACROSS` of them unless it is very small.
SIDE, ACROSS, FINEST_MM, COARSEST_MM = 32, 14, 0.75, 8
USUAL_MM, MAX_LOOKS, BATCH = 12, 4, 32
# Radiologists measure from just outside a nodule, and take in more of its spurs than we do.
RIM_MM, SPURS = 1.2, 1.05
# A view is taken again if the outline moves by this many voxels, or its scale by this factor.
SETTLED_VOXELS, SETTLED_FACTOR = 1.5, 1.2
# What is this unlikely to be a nodule gets only one look.
HOPELESS_LOGIT = -5
# A point may lie this far outside its nodule.
ROUGHNESS_MM, REACH_MM, DOUBTFUL_LOGIT = 4, 80, -4.0
FIRST_GUESSES_MM = (USUAL_MM, 30, 70)


@dataclass(frozen=True)
class Outline:
    """`mask` lies on `view`. `logit` is for its being a nodule at all."""

    centre_lps_mm: Array
    diameter_mm: float
    logit: float
    opacity: dict[str, float]
    view: Grid
    mask: NDArray[np.bool_]


def view_voxel_mm(diameter_mm: float) -> float:
    return float(np.clip(diameter_mm / ACROSS, FINEST_MM, COARSEST_MM))


def measure_at(scan: Scan, point_lps_mm: Array) -> tuple[Array, float]:
    """The centre and diameter of the nodule at a rough point. Only the slices round it are read."""
    grid = isotropic(scan, scan.geometry.slices_round(point_lps_mm, np.full(3, REACH_MM)))
    found = outline_at(grid, point_lps_mm)
    if found is None:
        raise InputError(
            "no nodule is seen at this point, so none is measured. "
            "Check the position, or give diameter_mm."
        )
    centre = found.centre_lps_mm if scan.geometry.holds(found.centre_lps_mm) else point_lps_mm
    return centre.round(2), round(found.diameter_mm, 1)


def outline_at(
    grid: Grid, point_lps_mm: Array, weights: Path = WEIGHTS, *, expected_mm: float | None = None
) -> Outline | None:
    """From inside a mass, a close view shows nothing but tissue, so wider ones are tried too."""
    for diameter_mm in filter(None, [expected_mm, *FIRST_GUESSES_MM]):
        (found,) = outline(grid, [point_lps_mm], [diameter_mm], patient=True, weights=weights)
        away_mm = np.linalg.norm(found.centre_lps_mm - point_lps_mm)
        if found.logit > DOUBTFUL_LOGIT and away_mm < found.diameter_mm / 2 + ROUGHNESS_MM:
            return found
    return None


def outline(
    grid: Grid,
    points_lps_mm: Sequence[Array],
    diameters_mm: Sequence[float],
    *,
    patient: bool = False,
    device: torch.device = CPU,
    weights: Path = WEIGHTS,
) -> list[Outline]:
    """Each look is centred on the last outline, and scaled to it. `diameters_mm` are guesses.

    Unless it is `patient`, it gives up on what is plainly no nodule.
    """
    network, found = trained(Outliner, weights, device), {}
    looks = dict(enumerate(zip(points_lps_mm, map(view_voxel_mm, diameters_mm), strict=True)))
    for _ in range(MAX_LOOKS):
        views = {number: _view(grid, *look) for number, look in looks.items()}
        for start in range(0, len(views), BATCH):
            batch = [*views][start : start + BATCH]
            with torch.inference_mode():
                hu = torch.stack([views[number].hu for number in batch]).to(device)
                masks, verdicts = (output.cpu().numpy() for output in network(hu))
            for number, mask, verdict in zip(batch, masks, verdicts, strict=True):
                found[number] = _measured(views[number], mask, verdict)
        looks = {
            number: (found[number].centre_lps_mm, view_voxel_mm(found[number].diameter_mm))
            for number, look in looks.items()
            if not _is_settled(found[number], *look)
            and (patient or found[number].logit > HOPELESS_LOGIT)
        }
    return [found[number] for number in range(len(found))]


def _view(grid: Grid, centre_lps_mm: Array, voxel_mm: float) -> Grid:
    hu = grid.crop(centre_lps_mm, voxel_mm * np.eye(3), SIDE)
    return Grid(hu, centre_lps_mm - voxel_mm * (SIDE - 1) / 2, voxel_mm)


def _is_settled(found: Outline, centre_lps_mm: Array, voxel_mm: float) -> bool:
    moved = np.linalg.norm(found.centre_lps_mm - centre_lps_mm) / voxel_mm
    rescaled = abs(np.log(view_voxel_mm(found.diameter_mm) / voxel_mm))
    return bool(moved < SETTLED_VOXELS and rescaled < np.log(SETTLED_FACTOR))


def _measured(view: Grid, logits: NDArray[np.float32], verdict: NDArray[np.float32]) -> Outline:
    # Where nothing reaches one half, the likeliest voxels still show the shape.
    logits = logits - min(float(logits.max()) - 1, 0)
    parts, _ = ndimage.label(logits > 0)
    voxels = np.argwhere(parts)
    nearest = voxels[np.square(voxels - (SIDE - 1) / 2).sum(axis=1).argmin()]
    mask = parts == parts[tuple(nearest)]
    edge = edge_points(expit(logits), mask)
    centre = view.to_lps_mm((edge.min(axis=0) + edge.max(axis=0)) / 2)
    opacity = dict(zip(OPACITIES, softmax(verdict[1:]).tolist(), strict=True))
    diameter_mm = SPURS * longest_axial(edge) * view.voxel_mm + RIM_MM
    return Outline(centre, diameter_mm, float(verdict[0]), opacity, view, mask)


def edge_points(chances: NDArray[np.float32], mask: NDArray[np.bool_]) -> Array:
    """(z, y, x) of where the chance crosses one half, between each voxel of `mask` and the next."""
    chances, mask, points = np.pad(chances, 1), np.pad(mask, 1), []
    for axis in (1, 2):
        inside = np.argwhere(mask)
        for step in (-np.eye(3, dtype=int)[axis], np.eye(3, dtype=int)[axis]):
            last = inside[~mask[tuple((inside + step).T)]]
            within, beyond = chances[tuple(last.T)], chances[tuple((last + step).T)]
            points.append(last - 1 + step * ((within - 0.5) / (within - beyond))[:, None])
    return np.concatenate(points)


def longest_axial(edge: Array) -> float:
    slices = (edge[edge[:, 0] == z, 1:] for z in np.unique(edge[:, 0]))
    return max(float(pdist(points).max()) for points in slices)
