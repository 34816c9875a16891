"""37 simple measurements of a nodule, for the baseline that the network has to beat."""

from math import prod

from nodule_pl.detection.nodule import Nodule
from nodule_pl.image.shells import SHAPE, shell_statistics
from nodule_pl.scans.volumes import Volume

FEATURES = 1 + prod(SHAPE)


def measure(nodule: Nodule, volume: Volume) -> list[float]:
    """The diameter, and the statistics of each shell."""
    shells = shell_statistics(volume, nodule.centre_lps_mm, nodule.diameter_mm)
    return [round(float(value), 2) for value in (nodule.diameter_mm, *shells.flat)]
