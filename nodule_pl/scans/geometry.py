"""Where a scan's voxels lie in the patient."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
# Slice positions are extended this many steps beyond each end.
FAR = 1e4
# Steps between slices that differ by less than this differ only by rounding.
EVEN_MM = 1e-9
CORNERS = np.array([*product((-1, 1), repeat=3)])
TO_LPS = {"lps": np.array([1, 1, 1]), "ras": np.array([-1, -1, 1])}


@dataclass(frozen=True)
class Geometry:
    """A stack of parallel slices, which may be tilted and unevenly spaced.

    The voxel with index (column, row, slice) lies at `slice_origins_lps_mm[slice]` plus
    `plane_steps_lps_mm @ (column, row)`. `lone_step_lps_mm` gives a single slice its thickness.
    """

    plane_size: tuple[int, int]
    plane_steps_lps_mm: Array
    slice_origins_lps_mm: Array
    lone_step_lps_mm: Array

    @property
    def size(self) -> tuple[int, int, int]:
        return (*self.plane_size, len(self.slice_origins_lps_mm))

    @cached_property
    def voxels_per_mm(self) -> Array | None:
        """Signed, along x, y and z, if the columns, rows and evenly spaced slices run that way."""
        if self._affine is None or np.count_nonzero(self._affine[:3]) != 3:
            return None
        return diagonal if (diagonal := self._affine.diagonal()).all() else None

    @property
    def steps_lps_mm(self) -> Array:
        """(3, 3): from one column, row and slice to the next, if the slices are even."""
        return np.column_stack([self.plane_steps_lps_mm, self.lone_step_lps_mm])

    @property
    def axial_axis(self) -> int:
        """Which of column, row and slice runs most nearly between feet and head."""
        return int(
            np.argmax(np.abs(self.steps_lps_mm[2]) / np.linalg.norm(self.steps_lps_mm, axis=0))
        )

    def bounds_lps_mm(self, margin_voxels: float = 0) -> tuple[Array, Array]:
        """The lowest and the highest x, y and z."""
        ends = [(-margin_voxels, count - 1 + margin_voxels) for count in self.size]
        corners = self.to_lps_mm(np.array([*product(*ends)], float))
        return corners.min(axis=0), corners.max(axis=0)

    def slice_intervals_mm(self) -> Array:
        """The distances between neighbouring slices, at right angles to them."""
        return np.diff(self._knots[1] @ self._normal)[1:-1]

    def slice_spacing_mm(self, point_lps_mm: Array) -> float:
        """The spacing of the slices at that point."""
        knots, origins = self._knots
        spacings = np.diff(origins @ self._normal) / np.diff(knots)
        return round(
            float(spacings[np.searchsorted(knots[1:-1], self.to_index(point_lps_mm)[2])]), 3
        )

    def to_index(self, points_lps_mm: Array) -> Array:
        if (affine := self._affine) is not None:
            return np.asarray(points_lps_mm @ affine[:3] + affine[3])
        (knots, origins), normal = self._knots, self._normal
        layer = np.interp(points_lps_mm @ normal, origins @ normal, knots)
        column, row = (
            points_lps_mm @ axis - np.interp(layer, knots, origins @ axis)
            for axis in self._plane_axes
        )
        return np.stack([column, row, layer], axis=-1)

    def to_lps_mm(self, index: Array) -> Array:
        knots, origins = self._knots
        origin = np.stack([np.interp(index[..., 2], knots, axis) for axis in origins.T], axis=-1)
        return np.asarray(origin + index[..., :2] @ self.plane_steps_lps_mm.T)

    def holds(self, points_lps_mm: Array) -> bool:
        return bool(self.holds_index(self.to_index(points_lps_mm)).all())

    def holds_index(self, index: Array) -> NDArray[np.bool_]:
        return np.asarray(is_within(index, np.array(self.size)).all(axis=-1))

    def slices_round(self, centre_lps_mm: Array, reach_mm: Array) -> range:
        """The slices needed to interpolate within `reach_mm` (x, y, z) of the centre."""
        layers = self.to_index(box_corners(centre_lps_mm, reach_mm))[:, 2]
        first, last = np.clip(
            [np.floor(layers.min()) - 1, np.ceil(layers.max()) + 1], 0, self.size[2] - 1
        )
        return range(int(first), int(last) + 1)

    def of_slices(self, slices: range) -> "Geometry":
        return replace(self, slice_origins_lps_mm=self.slice_origins_lps_mm[slices])

    def describe_extent(self) -> str:
        spans = zip("xyz", *self.bounds_lps_mm(0.5), strict=True)
        return ", ".join(f"{axis} {low:.1f} to {high:.1f}" for axis, low, high in spans)

    @cached_property
    def _steps(self) -> Array:
        origins = self.slice_origins_lps_mm
        return np.diff(origins, axis=0) if len(origins) > 1 else self.lone_step_lps_mm[None]

    @cached_property
    def _knots(self) -> tuple[Array, Array]:
        origins, steps = self.slice_origins_lps_mm, self._steps
        knots = np.concatenate([[-FAR], np.arange(len(origins)), [len(origins) - 1 + FAR]])
        return knots, np.vstack(
            [origins[0] - FAR * steps[0], origins, origins[-1] + FAR * steps[-1]]
        )

    @cached_property
    def _affine(self) -> Array | None:
        """(4, 3): from a point and a 1 to its index, if the slices are evenly spaced."""
        origins, steps = self.slice_origins_lps_mm, self._steps
        if np.ptp(steps, axis=0).max() > EVEN_MM:
            return None
        inverse = np.linalg.inv(np.column_stack([self.plane_steps_lps_mm, steps.mean(axis=0)])).T
        return np.vstack([inverse, -origins[0] @ inverse])

    @cached_property
    def _plane_axes(self) -> Array:
        return np.asarray(np.linalg.pinv(self.plane_steps_lps_mm))

    @cached_property
    def _normal(self) -> Array:
        """Points the way that the slices are numbered."""
        normal, origins = normal_of(self.plane_steps_lps_mm), self._knots[1]
        return np.asarray(normal * np.sign((origins[-1] - origins[0]) @ normal))


def normal_of(plane_steps: Array) -> Array:
    """The unit vector at right angles to its two columns."""
    normal = np.cross(*plane_steps.T)
    return np.asarray(normal / np.linalg.norm(normal))


def is_within(index: Array, size: int | NDArray[np.int_]) -> NDArray[np.bool_]:
    """A voxel reaches half a step beyond its centre."""
    return np.asarray(np.abs(index - (size - 1) / 2) <= size / 2 + 1e-3)


def box_centre(points_lps_mm: Array) -> Array:
    return np.asarray((points_lps_mm.min(axis=0) + points_lps_mm.max(axis=0)) / 2)


def box_corners(centre_lps_mm: Array, reach_mm: Array) -> Array:
    return np.asarray(centre_lps_mm + CORNERS * reach_mm)
