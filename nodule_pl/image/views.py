"""Pictures of a nodule for a person to look at."""

import numpy as np
from numpy.typing import NDArray

from nodule_pl.detection.nodule import Nodule
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.sampling import sample_hu
from nodule_pl.scans.volumes import Volume

PIXELS = 96
LUNG_WINDOW_HU = (-1200, 300)
# For each plane, the patient directions that run right and down, as a radiologist views it.
PLANES = {
    "axial": [(1, 0, 0), (0, 1, 0)],
    "coronal": [(1, 0, 0), (0, 0, -1)],
    "sagittal": [(0, 1, 0), (0, 0, -1)],
}


def view_steps_mm(diameter_mm: float) -> Array:
    """Where a view's pixels lie, from the centre."""
    return (np.arange(PIXELS) - (PIXELS - 1) / 2) * (1.3 * diameter_mm + 20) / PIXELS


def view_reach_mm(nodule: Nodule) -> Array:
    return np.full(3, view_steps_mm(nodule.diameter_mm)[-1])


def view(nodule: Nodule, volume: Volume, plane: str) -> NDArray[np.uint8]:
    """One plane through the centre, in a lung window. It is black beyond the scan."""
    points = plane_points(nodule.centre_lps_mm, view_steps_mm(nodule.diameter_mm), plane)
    return in_lung_window(sample_hu(volume, points, pad=True))


def in_lung_window(hu: NDArray[np.float32]) -> NDArray[np.uint8]:
    low, high = LUNG_WINDOW_HU
    return np.asarray(255 * ((hu - low) / (high - low)).clip(0, 1), np.uint8)


def three_views(nodule: Nodule, volume: Volume) -> NDArray[np.uint8]:
    """Side by side, with ticks on their edges that mark the stated diameter."""
    radius = nodule.diameter_mm / 2
    ticks = np.searchsorted(view_steps_mm(nodule.diameter_mm), [-radius, radius])
    views = np.array([view(nodule, volume, plane) for plane in PLANES])
    for edge in (slice(5), slice(-5, None)):
        views[:, edge, ticks] = views[:, ticks, edge] = 255
    views[:, :, -1] = 255
    return np.hstack(list(views))


def plane_points(centre_lps_mm: Array, steps_mm: Array, plane: str) -> Array:
    right, down = np.array(PLANES[plane])
    return np.asarray(centre_lps_mm + steps_mm[:, None] * right + steps_mm[:, None, None] * down)
