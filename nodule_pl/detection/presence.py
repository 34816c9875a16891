"""Whether a place in a scan shows a nodule of about the stated size."""

import numpy as np
from numpy.typing import NDArray

from nodule_pl.scans.geometry import Array
from nodule_pl.scans.sampling import sample_lattice
from nodule_pl.scans.volumes import Volume

SLICES, PIXELS = 7, 24
# experiments/README.md has what it lets through.
MIN_PROBABILITY = 0.5


def presence_reach_mm(diameter_mm: float) -> Array:
    """How far the view reaches in x, y and z. A nodule takes up much the same part of any view."""
    return np.array([diameter_mm + 4, diameter_mm + 4, 0.6 * diameter_mm + 3])


def presence_axes_mm(diameter_mm: float) -> list[Array]:
    counts, reach_mm = (SLICES, PIXELS, PIXELS), presence_reach_mm(diameter_mm)[::-1]
    return [np.linspace(-far, far, count) for far, count in zip(reach_mm, counts, strict=True)]


def presence_view(volume: Volume, centre_lps_mm: Array, diameter_mm: float) -> NDArray[np.float32]:
    return sample_lattice(volume, centre_lps_mm, presence_axes_mm(diameter_mm), pad=True)


def is_shown(
    volume: Volume, centre_lps_mm: Array, diameter_mm: float, threshold: float = MIN_PROBABILITY
) -> bool:
    # Imported only now, so that a cohort which has been looked at opens without torch.
    from nodule_pl.detection.presence_network import nodule_probabilities

    view = presence_view(volume, centre_lps_mm, diameter_mm)
    return bool(nodule_probabilities(view[None])[0] >= threshold)
