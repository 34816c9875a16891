"""Synthetic trials: real nodules pasted into real chests, and described with noise."""

from dataclasses import dataclass

import numpy as np
import torch

from experiments.locator.data import Chest, Cube
from experiments.locator.examples import pasted
from nodule_pl.detection.lungs import lobe_probabilities
from nodule_pl.detection.unet import OPACITIES
from nodule_pl.locating.clues import Clues
from nodule_pl.places import Place
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.isotropic import Grid
from nodule_pl.scans.series import Plane

# Of each trial's nodules, some are not reported, and some reported ones are not there.
REPORTED, UNREPORTED, IMAGINED = 5, 2, 1
SIZE_ERROR, FISSURE_ERROR, THICKNESS_MM, SIDE = 0.17, 0.07, 5, 48


@dataclass(frozen=True)
class Lesion:
    """`clues` has its image, which a measure may leave out."""

    centre_lps_mm: Array
    diameter_mm: float
    clues: Clues
    is_there: bool


def draw_trial(
    chest: Chest, cubes: list[Cube], random: np.random.Generator
) -> tuple[Grid, list[Lesion]]:
    """The first `REPORTED + IMAGINED` lesions are those of the report."""
    grid, lesions = Grid(chest.grid.hu.clone(), chest.grid.origin_lps_mm), list[Lesion]()
    while len(lesions) < REPORTED + IMAGINED + UNREPORTED:
        cube, point = (items[random.integers(len(items))] for items in (cubes, chest.lung_points))
        is_apart = all(np.linalg.norm(point - one.centre_lps_mm) > 35 for one in lesions)
        if is_apart and chest.is_clear(point, 25):
            is_there = not REPORTED <= len(lesions) < REPORTED + IMAGINED
            if (centre := _paste(grid, cube, point) if is_there else point) is not None:
                lesions.append(
                    Lesion(centre, cube.diameter_mm, _clues(chest, cube, centre, random), is_there)
                )
    return grid, lesions


def _paste(grid: Grid, cube: Cube, point_lps_mm: Array) -> Array | None:
    first = (grid.to_zyx(point_lps_mm) - SIDE / 2).round().astype(int)
    box = tuple(map(slice, first.clip(min=0), first + SIDE))
    hu, mask = (one.crop(cube.centre_lps_mm, np.eye(3), SIDE) for one in (cube.hu, cube.mask))
    if grid.hu[box].shape != hu.shape or (mask * (grid.hu[box] < -400)).sum() < 0.7 * mask.sum():
        return None
    with torch.no_grad():
        grid.hu[box] = pasted(grid.hu[box], hu, mask, as_mass=False)
    return grid.to_lps_mm(first + (SIDE - 1) / 2)


def _clues(chest: Chest, cube: Cube, centre: Array, random: np.random.Generator) -> Clues:
    """The lobe is by our own fissures, moved at random, since the chests have none drawn."""
    position = chest.lungs.position(centre)
    side = "left" if position["left"] > 0.5 else "right"
    lobes = lobe_probabilities(
        side, position["backward"], position["downward"] + random.normal(0, FISSURE_ERROR)
    )
    size_mm = max(round(cube.diameter_mm * np.exp(random.normal(0, SIZE_ERROR))), 2)
    plane = Plane((0, 0, 1), centre[2] + random.uniform(-0.5, 0.5) * THICKNESS_MM, THICKNESS_MM)
    opacity = OPACITIES[cube.opacity] if random.random() < 0.5 else None
    return Clues(Place(side, max(lobes, key=lobes.get)), size_mm, opacity, (plane,))
