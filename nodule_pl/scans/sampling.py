"""Reading a volume at points in the patient."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import map_coordinates

from nodule_pl.scans.geometry import Array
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
    # Scanners mark what lies outside their field of view with values far below air.
    hu = hu.clip(AIR_HU, np.iinfo(np.int16).max)
    if pad:
        hu[~volume.geometry.holds_index(index)] = PADDING_HU
    return np.asarray(hu)
