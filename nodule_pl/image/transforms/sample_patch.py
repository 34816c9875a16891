"""From a volume to the patch round one nodule."""

from typing import Any

import numpy as np
from monai.transforms import Transform
from numpy.typing import NDArray
from scipy.ndimage import map_coordinates

from nodule_pl.cohort.volumes import Volume
from nodule_pl.image.grid import sampling_grid
from nodule_pl.image.settings import FixedPatch, ScaledPatch

AIR_HU = -1024
# The paper scales -1800 HU to 0, and pads with that.
PADDING_HU = -1800


class SamplePatch(Transform):
    """Interpolate `volume` linearly on the patch's grid round `centre_lps_mm`, in whole HU.

    Beyond the scan, a fixed patch is padding and a scaled patch repeats the scan's edge.
    """

    def __init__(self, patch: FixedPatch | ScaledPatch) -> None:
        self.patch = patch

    def __call__(self, data: dict[str, Any]) -> NDArray[np.int16]:
        volume: Volume = data["volume"]
        grid = sampling_grid(self.patch, data["diameter_mm"])
        axes_mm = [
            (np.arange(count) - (count - 1) / 2) * step
            for count, step in zip(grid.stored, grid.spacing_mm, strict=True)
        ]
        offsets_lps_mm = np.stack(np.meshgrid(*axes_mm, indexing="ij")[::-1], axis=-1)
        points = data["centre_lps_mm"] + offsets_lps_mm
        hu = sample_hu(volume, points, pad=isinstance(self.patch, FixedPatch))
        return np.asarray(hu.round(), dtype=np.int16)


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
