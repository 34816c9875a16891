"""From a volume to the patch round one nodule."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nodule_pl.image.grid import sampling_grid
from nodule_pl.image.recentring import recentred
from nodule_pl.image.settings import FixedPatch, ScaledPatch
from nodule_pl.image.shells import shell_statistics
from nodule_pl.scans.sampling import sample_lattice
from nodule_pl.scans.volumes import Volume


@dataclass(frozen=True)
class Patch:
    """`shells` has `shell_statistics` about the same centre, of the nodule's whole height."""

    hu: NDArray[np.int16]
    shells: NDArray[np.float32]


class SamplePatch:
    """Interpolate `volume` linearly on the patch's grid round `centre_lps_mm`, in whole HU.

    Beyond the scan, a fixed patch is padding and a scaled patch repeats the scan's edge.
    """

    def __init__(self, patch: FixedPatch | ScaledPatch) -> None:
        self.patch = patch

    def __call__(self, data: dict[str, Any]) -> Patch:
        volume: Volume = data["volume"]
        grid = sampling_grid(self.patch, data["diameter_mm"])
        axes_mm = [
            (np.arange(count) - (count - 1) / 2) * step
            for count, step in zip(grid.stored, grid.spacing_mm, strict=True)
        ]
        centre = recentred(
            volume, data["centre_lps_mm"], data["diameter_mm"], self.patch.recentre_mm
        )
        hu = sample_lattice(volume, centre, axes_mm, pad=isinstance(self.patch, FixedPatch))
        shells = shell_statistics(volume, centre, data["diameter_mm"])
        return Patch(hu.round().astype(np.int16), shells.astype(np.float32))
