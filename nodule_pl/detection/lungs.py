"""The lungs of a scan, and roughly where in them a point lies."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.special import expit

from nodule_pl.detection.laterality import gap_between_lungs
from nodule_pl.errors import InputError
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.isotropic import Grid

Mask = NDArray[np.bool_]
AIR_BELOW_HU = -450
SMALLEST_LUNGS_ML = 300
# A pocket of air is a lung if it is this share of the largest. Others are in the gut.
SMALLEST_SHARE = 0.12
# Lungs that fill this share of their widest slice at the end of a scan go on beyond it.
CUT_OFF_SHARE = 0.3
# A usual lung is this many times as tall as the chest is deep.
USUAL_HEIGHT = 1.4
MIDLINE_BLUR_MM = 6
# The fissures, as shares of the lungs' height from the apex. The oblique one runs from high at the
# back to low at the front. Real ones lie within about `FISSURE_BLUR` of these.
OBLIQUE_AT_BACK = {"left": 0.18, "right": 0.24}
OBLIQUE_AT_FRONT, HORIZONTAL, FISSURE_BLUR = 1.0, 0.5, 0.045


@dataclass(frozen=True)
class Lungs:
    """`mask` is on `grid`. `low_lps_mm` and `high_lps_mm` are the corners of their box."""

    grid: Grid
    mask: Mask
    midline_mm: float
    low_lps_mm: Array
    high_lps_mm: Array
    is_cut_off: bool

    @cached_property
    def distance_mm(self) -> Array:
        """Of each voxel from aerated lung."""
        return np.asarray(ndimage.distance_transform_edt(~self.mask) * self.grid.voxel_mm)

    def distances_mm(self, points_lps_mm: Array) -> Array:
        index = np.moveaxis(self.grid.to_zyx(points_lps_mm), -1, 0)
        return np.asarray(ndimage.map_coordinates(self.distance_mm, index, order=1, mode="nearest"))

    def position(self, point_lps_mm: Array) -> dict[str, float]:
        """`left` is the probability that it lies on that side. The others run from 0 to 1."""
        x, y, z = point_lps_mm
        low, high = self.low_lps_mm, self.high_lps_mm
        side_mm = high[0] if x > self.midline_mm else low[0]
        return {
            "left": float(expit((x - self.midline_mm) / MIDLINE_BLUR_MM)),
            "outward": float((x - self.midline_mm) / (side_mm - self.midline_mm or 1)),
            "backward": float((y - low[1]) / (high[1] - low[1])),
            "downward": float((high[2] - z) / (high[2] - low[2])),
        }


def lobe_probabilities(side: str, backward: float, downward: float) -> dict[str, float]:
    at_back = OBLIQUE_AT_BACK[side]
    oblique = at_back + (OBLIQUE_AT_FRONT - at_back) * (1 - backward)
    lower = float(expit((downward - oblique) / FISSURE_BLUR))
    middle = float(expit((downward - HORIZONTAL) / FISSURE_BLUR)) if side == "right" else 0
    return {"upper": (1 - lower) * (1 - middle), "middle": (1 - lower) * middle, "lower": lower}


def find_lungs(fine: Grid, name: str) -> Lungs:
    grid = fine.coarse
    hu = grid.hu.numpy()
    body = _largest(ndimage.binary_opening(hu > AIR_BELOW_HU, np.ones((1, 3, 3))), share=0.5)
    # Between the front and the back of the body, since a narrow field of view cuts off its sides.
    behind_the_front = np.maximum.accumulate(body, axis=1)
    before_the_back = np.maximum.accumulate(body[:, ::-1], axis=1)[:, ::-1]
    air = (hu < AIR_BELOW_HU) & behind_the_front & before_the_back
    # This parts the lungs from the windpipe, the throat and thin gaps outside the body.
    cores = _largest(ndimage.binary_erosion(air, iterations=3, border_value=1), SMALLEST_SHARE)
    mask = ndimage.binary_dilation(cores, iterations=10, mask=air)
    if mask.sum() * grid.voxel_mm**3 < SMALLEST_LUNGS_ML * 1000:
        raise InputError(f"{name} shows no lungs, or is not in Hounsfield units.")
    low, high = np.percentile(grid.to_lps_mm(np.argwhere(mask).astype(float)), [0.1, 99.9], axis=0)
    areas = mask.sum(axis=(1, 2))
    base_is_cut, apex_is_cut = areas[[0, -1]] > CUT_OFF_SHARE * areas.max()
    missing_mm = max(USUAL_HEIGHT * (high[1] - low[1]) - (high[2] - low[2]), 0)
    if cut_ends := int(base_is_cut) + int(apex_is_cut):
        low[2] -= missing_mm * base_is_cut / cut_ends
        high[2] += missing_mm * apex_is_cut / cut_ends
    middle = gap_between_lungs(body | air, mask, grid.voxel_mm)
    midline_mm = float(grid.origin_lps_mm[0] + grid.voxel_mm * middle)
    return Lungs(grid, mask, midline_mm, low, high, bool(cut_ends))


def _largest(mask: Mask, share: float) -> Mask:
    """The parts that are at least that share of the largest."""
    parts, _ = ndimage.label(mask)
    sizes = np.bincount(parts.ravel())
    sizes[0] = 0
    return np.asarray((sizes >= max(share * sizes.max(), 1))[parts])
