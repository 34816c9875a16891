"""The voxel grid of a patch. Its axes are the patient's: depth is z, height is y, width is x."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from nodule_pl.image.settings import FixedPatch, ScaledPatch

# A scaled patch is stored this much wider, so that turning it leaves no corner empty.
TURNING_ROOM = 1.5


@dataclass(frozen=True)
class Grid:
    """A grid centred on the nodule, with sizes in the order depth, height, width."""

    shape: tuple[int, ...]
    spacing_mm: tuple[float, ...]


def stored_shape(patch: FixedPatch | ScaledPatch) -> tuple[int, ...]:
    """The shape that augmentation starts from."""
    if isinstance(patch, FixedPatch):
        return patch.shape
    depth, *plane = patch.shape
    return (depth, *(_covering(side * TURNING_ROOM, like=side) for side in plane))


def sampling_grid(patch: FixedPatch | ScaledPatch, diameter_mm: float) -> Grid:
    """The voxels to read from the scan. A fixed patch reads only its box, not its padding."""
    if isinstance(patch, FixedPatch):
        box = (diameter_mm + 2 * patch.margin_mm) / patch.spacing_mm
        shape = tuple(min(side, _covering(box, like=side)) for side in patch.shape)
        return Grid(shape, (patch.spacing_mm,) * 3)
    width_mm = patch.width_diameters * diameter_mm + patch.width_extra_mm
    extent_mm = np.array([patch.depth_diameters * diameter_mm, width_mm, width_mm])
    return Grid(stored_shape(patch), tuple(extent_mm / patch.shape))


def _covering(length: float, *, like: int) -> int:
    """At least `length` voxels, and odd or even as `like` is, so that both share a centre."""
    return like + 2 * ceil((length - like) / 2)
