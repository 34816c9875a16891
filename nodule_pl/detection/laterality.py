"""The midline, which says in which lung a place lies.

A search has the whole lungs, and takes the gap between them. A table's row may have only a crop, so
`side_of` takes the middle of whatever body there is, and names no side near it.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.volumes import Scan, Volume

BODY_HU, WHOLE_CHEST_MM = -500, 250
# Each lung may cross the middle of the body by this much.
MIDLINE_MM = 25


def side_of(centre_lps_mm: Array, volume: Volume, scan: Scan) -> str:
    """left, right, or nothing near the midline and in a crop whose origin may be arbitrary."""
    step = np.maximum(np.array(volume.hu.shape) // [4, 64, 64], 1)
    body = np.argwhere(volume.hu[:: step[0], :: step[1], :: step[2]] > BODY_HU) * step
    x_mm = volume.geometry.to_lps_mm(body[:, ::-1].astype(float))[:, 0]
    if len(x_mm) and np.ptp(x_mm) >= WHOLE_CHEST_MM:
        midline_mm = x_mm.mean()
    elif isinstance(scan, DicomScan):
        midline_mm = 0
    else:
        return ""
    leftward_mm = centre_lps_mm[0] - midline_mm
    return "" if abs(leftward_mm) <= MIDLINE_MM else "left" if leftward_mm > 0 else "right"


def gap_between_lungs(trunk: NDArray[np.bool_], lungs: NDArray[np.bool_], voxel_mm: float) -> float:
    """Its column, at the spine. With one lung collapsed, that of the middle of the trunk."""
    levels = lungs.any(axis=(1, 2))
    columns = np.arange(lungs.shape[2])
    middle = np.average(columns, weights=trunk[levels].sum(axis=(0, 1)))
    rows = np.flatnonzero(lungs.any(axis=(0, 2)))
    at_the_back = lungs[:, rows[len(rows) * 3 // 5] :].sum(axis=(0, 1))
    halves = [at_the_back * side for side in (columns < middle, columns >= middle)]
    if min(map(np.sum, halves)) > at_the_back.sum() / 5:
        near = np.abs(columns - middle) * voxel_mm < 40
        smooth = ndimage.uniform_filter1d(at_the_back.astype(float), 9)
        middle = np.mean(columns[near & (smooth <= smooth[near].min() + 1)])
    return float(middle)
