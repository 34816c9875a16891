"""Reading a volume at points in the patient."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import map_coordinates

from nodule_pl.scans.geometry import Array, is_within
from nodule_pl.scans.volumes import Volume

AIR_HU = -1024
# The paper scales -1800 HU to 0, and pads with that.
PADDING_HU = -1800


def lattice_lps_mm(axes_mm: list[Array]) -> Array:
    """(depth, height, width, 3): the points of a grid whose axes are given as z, y, x."""
    return np.stack(np.meshgrid(*axes_mm, indexing="ij", copy=False)[::-1], axis=-1)


def sample_hu(
    volume: Volume, points_lps_mm: NDArray[np.float64], *, pad: bool
) -> NDArray[np.float32]:
    """Beyond the scan there is padding if `pad`, and otherwise the scan's edge."""
    index = volume.geometry.to_index(points_lps_mm)
    hu = map_coordinates(
        volume.hu, np.moveaxis(index, -1, 0)[::-1], np.float32, order=1, mode="nearest"
    )
    hu = _clipped(hu)
    if pad:
        hu[~volume.geometry.holds_index(index)] = PADDING_HU
    return hu


def sample_lattice(
    volume: Volume, centre_lps_mm: Array, axes_mm: list[Array], *, pad: bool
) -> NDArray[np.float32]:
    """`sample_hu` on a lattice round the centre. Most scans allow one axis at a time, which is
    several times quicker."""
    geometry = volume.geometry
    if (per_mm := geometry.voxels_per_mm) is None:
        return sample_hu(volume, centre_lps_mm + lattice_lps_mm(axes_mm), pad=pad)
    middle = geometry.to_index(centre_lps_mm)
    index = [middle[2 - axis] + per_mm[2 - axis] * axes_mm[axis] for axis in range(3)]
    within = [places.clip(0, side - 1) for places, side in zip(index, volume.hu.shape, strict=True)]
    hu = volume.hu[tuple(slice(int(places.min()), int(places.max()) + 2) for places in within)]
    for axis, places in enumerate(within):
        hu = _interpolated(hu, places - int(places.min()), axis)
    hu = _clipped(hu.astype(np.float32))
    for axis, places in enumerate(index if pad else []):
        hu.swapaxes(0, axis)[~is_within(places, volume.hu.shape[axis])] = PADDING_HU
    return hu


def _interpolated(values: NDArray[Any], places: Array, axis: int) -> Array:
    below = places.astype(int)
    share = (places - below).reshape(-1, *[1] * (2 - axis))
    low, high = (values.take(at, axis, mode="clip") for at in (below, below + 1))
    return np.asarray(low * (1 - share) + high * share)


def _clipped(hu: NDArray[np.float32]) -> NDArray[np.float32]:
    """Scanners mark what lies outside their field of view with values far below air."""
    return hu.clip(AIR_HU, np.iinfo(np.int16).max)
