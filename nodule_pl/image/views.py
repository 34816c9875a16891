"""Pictures of a nodule for a person to look at."""

import numpy as np
from numpy.typing import NDArray

from nodule_pl.cohort.volumes import Volume
from nodule_pl.image.transforms.sample_patch import sample_hu

PIXELS = 96
LUNG_WINDOW_HU = (-1200, 300)
# For each plane, the patient directions that run right and down, as a radiologist views it.
PLANES = {
    "axial": [(1, 0, 0), (0, 1, 0)],
    "coronal": [(1, 0, 0), (0, 0, -1)],
    "sagittal": [(0, 1, 0), (0, 0, -1)],
}


def view_width_mm(diameter_mm: float) -> float:
    return 1.3 * diameter_mm + 20


def view(
    volume: Volume, centre_lps_mm: NDArray[np.float64], diameter_mm: float, plane: str
) -> NDArray[np.uint8]:
    """One plane through the centre, in a lung window. It is black beyond the scan."""
    steps_mm = (np.arange(PIXELS) - (PIXELS - 1) / 2) * view_width_mm(diameter_mm) / PIXELS
    right, down = np.array(PLANES[plane])
    points = centre_lps_mm + steps_mm[:, None] * right + steps_mm[:, None, None] * down
    low, high = LUNG_WINDOW_HU
    grey = (sample_hu(volume, points, pad=True) - low) / (high - low)
    return np.asarray(255 * grey.clip(0, 1), np.uint8)
