"""The planes of a SEG.

dcmqi, and so 3D Slicer, stacks a SEG's frames evenly and straight along their normal. So the
outlines in a tilted or unevenly spaced scan are moved to such a grid.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nodule_pl.scans.geometry import Array, Geometry, normal_of

# Slices that lie this close to even steps are even, but for the rounding of their positions.
EVEN_MM = 0.1
MIN_STEP_MM = 0.2


@dataclass(frozen=True)
class RegularGrid:
    """Each plane copies the scan's slice in `slices`, moved by (rows, columns) in `shifts`."""

    origins_lps_mm: Array
    step_mm: float
    shape: tuple[int, int]
    slices: NDArray[np.int64]
    shifts: NDArray[np.int64]

    @classmethod
    def over(cls, geometry: Geometry, outlined: NDArray[np.int64]) -> Self:
        """It covers those slices. Where the scan is regular, its planes are the scan's own."""
        first, last = max(outlined.min() - 1, 0), min(outlined.max() + 1, geometry.size[2] - 1)
        origins = geometry.slice_origins_lps_mm[first : last + 1]
        normal = normal_of(geometry.plane_steps_lps_mm)
        depths = (origins - origins[0]) @ normal
        planes = np.linspace(0, depths[-1], len(depths))
        if np.abs(planes - depths).max() > EVEN_MM:
            # As fine as the thinnest slice, so that none is lost.
            step_mm = max(np.abs(np.diff(depths)).min(), MIN_STEP_MM)
            planes = np.linspace(0, depths[-1], int(np.ceil(abs(depths[-1]) / step_mm - 1e-3)) + 1)
        nearest = np.abs(planes[:, None] - depths).argmin(axis=1)
        to_pixels = np.linalg.pinv(geometry.plane_steps_lps_mm).T
        shifts = np.round((origins[nearest] - origins[0]) @ to_pixels).astype(int)
        # The grid starts far enough back that no pixel is moved off it.
        corner = origins[0] + geometry.plane_steps_lps_mm @ shifts.min(axis=0)
        shifts -= shifts.min(axis=0)
        columns, rows = (geometry.plane_size + shifts.max(axis=0)).tolist()
        step_mm = planes[1] if len(planes) > 1 else np.linalg.norm(geometry.lone_step_lps_mm)
        return cls(
            corner + np.outer(planes, normal),
            float(abs(step_mm)),
            (rows, columns),
            first + nearest,
            shifts[:, ::-1],
        )

    def masks(self, outlines: list[NDArray[np.int64]], planes: list[int]) -> NDArray[np.uint8]:
        """Indexed (plane, row, column, outline)."""
        masks = np.zeros((len(outlines), len(planes), *self.shape), np.uint8)
        for mask, voxels in zip(masks, outlines, strict=True):
            for pixels, plane in zip(mask, planes, strict=True):
                own = voxels[voxels[:, 0] == self.slices[plane], 1:]
                pixels[*(own + self.shifts[plane]).T] = 1
        return np.moveaxis(masks, 0, -1)
