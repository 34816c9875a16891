"""Outlining and measuring what lies at a rough point."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial.distance import pdist
from scipy.special import expit, softmax

from nodule_pl.detection.measuring import Outline
from nodule_pl.detection.nodule import Nodule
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
# By the outliner's own probability: what is hopeless gets only one look, and what is doubtful is
# not measured.
HOPELESS, DOUBTFUL = expit(-5), expit(-4)
# A point may lie this far outside its nodule.
ROUGHNESS_MM, REACH_MM = 4, 80
FIRST_GUESSES_MM = (USUAL_MM, 30, 70)


def view_voxel_mm(diameter_mm: float) -> float:
    return float(np.clip(diameter_mm / ACROSS, FINEST_MM, COARSEST_MM))


def measure_at(scan: Scan, point_lps_mm: Array) -> Nodule:
    """The nodule at a rough point. Only the slices round it are read."""
    grid = isotropic(scan, scan.geometry.slices_round(point_lps_mm, np.full(3, REACH_MM)))
    found = outline_at(grid, point_lps_mm)
    if found is None:
        raise InputError(
            "no nodule is seen at this point, so none is measured. "
            "Check the position, or give diameter_mm."
        )
    centre = found.centre_lps_mm if scan.geometry.holds(found.centre_lps_mm) else point_lps_mm
    return Nodule(
        centre.round(2), round(found.diameter_mm, 1), outline=found.outline, opacity=found.opacity
    )


def outline_at(grid: Grid, point_lps_mm: Array, expected_mm: float | None = None) -> Nodule | None:
    """From inside a mass, a close view shows nothing but tissue, so wider ones are tried too."""
    for diameter_mm in filter(None, [expected_mm, *FIRST_GUESSES_MM]):
        (found,) = outline(grid, [Nodule(point_lps_mm, diameter_mm)])
        if found.probability > DOUBTFUL and _is_at(found, point_lps_mm):
            return found
    return None


def with_outlines(scan: Scan, nodules: list[Nodule]) -> list[Nodule]:
    """Outline those that have no outline yet. Only the slices round them are read."""
    bare = [nodule for nodule in nodules if not nodule.outline]
    if not bare:
        return nodules
    near = [
        scan.geometry.slices_round(
            nodule.centre_lps_mm, np.full(3, SIDE * view_voxel_mm(nodule.diameter_mm))
        )
        for nodule in bare
    ]
    slices = range(min(span.start for span in near), max(span.stop for span in near))
    found = iter(outline(isotropic(scan, slices), bare))
    return [
        nodule if nodule.outline else with_outline_of(next(found), nodule) for nodule in nodules
    ]


def with_outline_of(found: Nodule, given: Nodule) -> Nodule:
    """The given centre and diameter stand. An outline that has strayed from them is dropped."""
    is_same = _is_at(given, found.centre_lps_mm)
    return replace(given, outline=found.outline if is_same else None, opacity=found.opacity)


def outline(
    grid: Grid,
    guesses: Sequence[Nodule],
    *,
    stop_early: bool = False,
    device: torch.device = CPU,
    weights: Path = WEIGHTS,
) -> list[Nodule]:
    """Each look is centred on the last outline, and scaled to it.

    With `stop_early`, it gives up on what is plainly no nodule.
    """
    network, found = trained(Outliner, weights, device), {}
    looks = dict(enumerate(map(_look_at, guesses)))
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
            number: _look_at(found[number])
            for number, look in looks.items()
            if not _is_settled(found[number], *look)
            and not (stop_early and found[number].probability <= HOPELESS)
        }
    return [found[number] for number in range(len(found))]


def _is_at(nodule: Nodule, point_lps_mm: Array) -> bool:
    away_mm = np.linalg.norm(nodule.centre_lps_mm - point_lps_mm)
    return bool(away_mm < nodule.diameter_mm / 2 + ROUGHNESS_MM)


def _look_at(nodule: Nodule) -> tuple[Array, float]:
    return nodule.centre_lps_mm, view_voxel_mm(nodule.diameter_mm)


def _view(grid: Grid, centre_lps_mm: Array, voxel_mm: float) -> Grid:
    hu = grid.crop(centre_lps_mm, voxel_mm * np.eye(3), SIDE)
    return Grid(hu, centre_lps_mm - voxel_mm * (SIDE - 1) / 2, voxel_mm)


def _is_settled(found: Nodule, centre_lps_mm: Array, voxel_mm: float) -> bool:
    moved = np.linalg.norm(found.centre_lps_mm - centre_lps_mm) / voxel_mm
    rescaled = abs(np.log(view_voxel_mm(found.diameter_mm) / voxel_mm))
    return bool(moved < SETTLED_VOXELS and rescaled < np.log(SETTLED_FACTOR))


def _measured(view: Grid, logits: NDArray[np.float32], verdict: NDArray[np.float32]) -> Nodule:
    # Where nothing reaches one half, the likeliest voxels still show the shape.
    logits = logits - min(float(logits.max()) - 1, 0)
    parts, _ = ndimage.label(logits > 0)
    voxels = np.argwhere(parts)
    nearest = voxels[np.square(voxels - (SIDE - 1) / 2).sum(axis=1).argmin()]
    mask = parts == parts[tuple(nearest)]
    edge = edge_points(expit(logits), mask)
    centre = view.to_lps_mm((edge.min(axis=0) + edge.max(axis=0)) / 2)
    return Nodule(
        centre,
        SPURS * longest_axial(edge) * view.voxel_mm + RIM_MM,
        outline=Outline.of(mask, view.origin_lps_mm, view.voxel_mm),
        opacity=dict(zip(OPACITIES, softmax(verdict[1:]).tolist(), strict=True)),
        probability=float(expit(float(verdict[0]))),
    )


def edge_points(probabilities: NDArray[np.float32], mask: NDArray[np.bool_]) -> Array:
    """(z, y, x) of where the probability crosses one half, between `mask` and its neighbours."""
    probabilities, mask, points = np.pad(probabilities, 1), np.pad(mask, 1), []
    for axis in (1, 2):
        inside = np.argwhere(mask)
        for step in (-np.eye(3, dtype=int)[axis], np.eye(3, dtype=int)[axis]):
            last = inside[~mask[tuple((inside + step).T)]]
            within, beyond = probabilities[tuple(last.T)], probabilities[tuple((last + step).T)]
            points.append(last - 1 + step * ((within - 0.5) / (within - beyond))[:, None])
    return np.concatenate(points)


def longest_axial(edge: Array) -> float:
    slices = (edge[edge[:, 0] == z, 1:] for z in np.unique(edge[:, 0]))
    return max(float(pdist(points).max()) for points in slices)
