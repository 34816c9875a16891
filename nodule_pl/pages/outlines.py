"""Drawing a nodule's outline on a view of it."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import binary_dilation, map_coordinates

from nodule_pl.scans.geometry import Array

if TYPE_CHECKING:  # It needs torch.
    from nodule_pl.detection.outlining import Outline

OUTLINE = (255, 140, 0)


def with_outline(
    grey: NDArray[np.uint8], points_lps_mm: Array, found: "Outline"
) -> NDArray[np.uint8]:
    """In colour. The line runs just outside the nodule, so that its margin stays in sight."""
    index = np.moveaxis(found.view.to_zyx(points_lps_mm), -1, 0)
    inside = map_coordinates(found.mask.astype(float), index, order=1) > 0.5
    view = np.dstack([grey] * 3)
    view[binary_dilation(inside, iterations=2) & ~binary_dilation(inside)] = OUTLINE
    return view
