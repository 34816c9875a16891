"""From a volume to the patch round one nodule."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nodule_pl.detection.nodule import Nodule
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


def cut_patch(nodule: Nodule, volume: Volume, patch: FixedPatch | ScaledPatch) -> Patch:
    """Interpolate `volume` linearly on the patch's grid round the nodule, in whole HU.

    Beyond the scan, a fixed patch is padding and a scaled patch repeats the scan's edge.
    """
    grid = sampling_grid(patch, nodule.diameter_mm)
    axes_mm = [
        (np.arange(count) - (count - 1) / 2) * step
        for count, step in zip(grid.stored, grid.spacing_mm, strict=True)
    ]
    centre = recentred(volume, nodule.centre_lps_mm, nodule.diameter_mm, patch.recentre_mm)
    hu = sample_lattice(volume, centre, axes_mm, pad=isinstance(patch, FixedPatch))
    shells = shell_statistics(volume, centre, nodule.diameter_mm)
    return Patch(hu.round().astype(np.int16), shells.astype(np.float32))
