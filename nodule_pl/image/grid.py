"""The voxel grid of a patch. Its axes are the patient's: depth is z, height is y, width is x."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np

from nodule_pl.image.settings import FixedPatch, ScaledPatch

# A patch is stored this much wider than its box, so that turning it leaves the corners filled.
TURNING_ROOM = 1.5


@dataclass(frozen=True)
class Grid:
    """A grid centred on the nodule, with sizes in the order depth, height, width.

    `stored` voxels are read from the scan. After augmentation the middle `box` of them is kept,
    and padded to the patch's shape.
    """

    stored: tuple[int, ...]
    box: tuple[int, ...]
    spacing_mm: tuple[float, ...]


@lru_cache(maxsize=2**12)
def sampling_grid(patch: FixedPatch | ScaledPatch, diameter_mm: float) -> Grid:
    if isinstance(patch, FixedPatch):
        length = (diameter_mm + 2 * patch.margin_mm) / patch.spacing_mm
        box = tuple(min(side, _covering(length, like=side)) for side in patch.shape)
        stored = tuple(_covering(max(box) * TURNING_ROOM, like=side) for side in box)
        return Grid(stored, box, (patch.spacing_mm,) * 3)
    depth, *plane = patch.shape
    stored = (depth, *(_covering(side * TURNING_ROOM, like=side) for side in plane))
    width_mm = patch.width_diameters * diameter_mm + patch.width_extra_mm
    extent_mm = np.array([patch.depth_diameters * diameter_mm, width_mm, width_mm])
    return Grid(stored, patch.shape, tuple(extent_mm / patch.shape))


def _covering(length: float, *, like: int) -> int:
    """At least `length` voxels, and odd or even as `like` is, so that both share a centre."""
    return like + 2 * ceil((length - like) / 2)
