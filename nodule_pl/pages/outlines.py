"""Drawing a nodule's outline on a view of it."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import binary_dilation

from nodule_pl.detection.measuring import Outline
from nodule_pl.scans.geometry import Array

OUTLINE = (255, 140, 0)


def with_outline(
    grey: NDArray[np.uint8], points_lps_mm: Array, outline: Outline | None
) -> NDArray[np.uint8]:
    """In colour. The line runs just outside the nodule, so that its margin stays in sight."""
    view = np.dstack([grey] * 3)
    if outline:
        inside = outline.coverage(points_lps_mm) > 0.5
        view[binary_dilation(inside, iterations=2) & ~binary_dilation(inside)] = OUTLINE
    return view
