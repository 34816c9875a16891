"""A scan on a grid of cubic voxels whose axes are the patient's."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.geometry import Array, Geometry
from nodule_pl.scans.sampling import AIR_HU, lattice_lps_mm, sample_hu
from nodule_pl.scans.volumes import Scan, Volume, read_volumes

COARSENING = 3
# A crop whose voxels are this many of the grid's is taken from the coarse one.
COARSE_FROM = 2.4
SLICES_AT_ONCE = 32
# A plane whose axes stray by less than this many millimetres across it counts as aligned.
ALIGNED_WITHIN_MM = 0.3
DENSEST_HU = 3000


@dataclass(frozen=True)
class Grid:
    """`hu[z, y, x]` lies at `origin_lps_mm + voxel_mm * (x, y, z)`."""

    hu: Tensor
    origin_lps_mm: Array
    voxel_mm: float = 1

    @cached_property
    def coarse(self) -> "Grid":
        window = [min(COARSENING, count) for count in self.hu.shape]
        hu = functional.avg_pool3d(self.hu[None], window, COARSENING, ceil_mode=True)[0]
        origin = self.origin_lps_mm + self.voxel_mm * (COARSENING - 1) / 2
        return Grid(hu, origin, self.voxel_mm * COARSENING)

    def to_lps_mm(self, zyx: Array) -> Array:
        return np.asarray(self.origin_lps_mm + self.voxel_mm * zyx[..., ::-1])

    def to_zyx(self, points_lps_mm: Array) -> Array:
        return np.asarray((points_lps_mm - self.origin_lps_mm) / self.voxel_mm)[..., ::-1]

    def within(self, low_lps_mm: Array, high_lps_mm: Array) -> "Grid":
        first, last = (
            self.to_zyx(corner).round().clip(min=0).astype(int)
            for corner in (low_lps_mm, high_lps_mm)
        )
        hu = self.hu[tuple(map(slice, first, last + 1))]
        return Grid(hu.contiguous(), self.to_lps_mm(first.astype(float)), self.voxel_mm)

    def crop(
        self, centre_lps_mm: Array, steps_lps_mm: Array, side: int, beyond: str = "border"
    ) -> Tensor:
        """A cube of `side`³ voxels, whose x, y and z steps are the columns of `steps_lps_mm`."""
        if np.linalg.norm(steps_lps_mm, axis=0).mean() > COARSE_FROM * self.voxel_mm:
            return self.coarse.crop(centre_lps_mm, steps_lps_mm, side, beyond)
        half = np.maximum(np.array(self.hu.shape[::-1]) - 1, 1) * self.voxel_mm / 2
        middle = torch.tensor((centre_lps_mm - self.origin_lps_mm) / half - 1, dtype=torch.float32)
        steps = torch.tensor(steps_lps_mm.T / half, dtype=torch.float32)
        x, y, z = steps[:, None] * (torch.arange(side) - (side - 1) / 2)[:, None]
        plane = (middle + y[:, None] + x).reshape(1, -1)
        points = (z.repeat(1, side * side) + plane).view(1, side, side, side, 3)
        return functional.grid_sample(
            self.hu[None, None], points, padding_mode=beyond, align_corners=True
        )[0, 0]


def isotropic(scan: Scan, slices: range | None = None) -> Grid:
    """At 1 mm. Each voxel is a mean of what it covers, so that noise does not alias."""
    slices = slices or range(scan.geometry.size[2])
    geometry = scan.geometry.of_slices(slices)
    if not _is_aligned(geometry):
        return _from_any_orientation(read_volumes(scan, [slices])[0])
    corner = geometry.slice_origins_lps_mm[0]
    x_mm, y_mm = (
        corner[axis] + geometry.plane_steps_lps_mm[axis, axis] * np.arange(geometry.size[axis])
        for axis in (0, 1)
    )
    z_mm = geometry.slice_origins_lps_mm[:, 2]
    across, down, along = map(_resampling, (x_mm, y_mm, z_mm))
    planes = torch.empty(len(slices), len(down), len(across))
    # Only DICOM is cheap to read in parts: a gzipped file would be unpacked for each.
    count = SLICES_AT_ONCE if isinstance(scan, DicomScan) else len(slices)
    for start in range(0, len(slices), count):
        read = scan.read({*slices[start : start + count]})
        for number in sorted(read):
            plane = torch.from_numpy(
                np.clip(read.pop(number), AIR_HU, DENSEST_HU, dtype=np.float32)
            )
            planes[number - slices.start] = _applied(across, _applied(down, plane).T).T
    hu = _applied(along, planes.flatten(1)).view(len(along), len(down), len(across))
    return Grid(hu, np.array([x_mm.min(), y_mm.min(), z_mm.min()]))


def _is_aligned(geometry: Geometry) -> bool:
    stray = geometry.plane_steps_lps_mm * (1 - np.eye(3, 2)) * geometry.plane_size
    drift = np.ptp(geometry.slice_origins_lps_mm[:, :2], axis=0)
    return bool(max(np.abs(stray).max(), drift.max()) < ALIGNED_WITHIN_MM)


def _resampling(places_mm: Array) -> Tensor:
    """The sparse matrix from values at those places to values 1 mm apart, from the lowest."""
    wanted = places_mm.min() + np.arange(int(np.ptp(places_mm) + 1.001))
    order = np.argsort(places_mm)
    weights = np.zeros((len(wanted), len(places_mm)), np.float32)
    spacing_mm = np.ptp(places_mm) / max(len(places_mm) - 1, 1)
    # Linear interpolation, at several points of each voxel where the values lie closer than it.
    offsets = np.array([-1, 0, 1]) * max(1 - spacing_mm, 0) / 2
    for offset in offsets:
        at = np.interp(wanted + offset, places_mm[order], np.arange(len(order)))
        for neighbour, share in ((np.floor(at), 1 - at % 1), (np.ceil(at), at % 1)):
            weights[np.arange(len(wanted)), order[neighbour.astype(int)]] += share / len(offsets)
    return torch.from_numpy(weights).to_sparse()


def _applied(matrix: Tensor, rows: Tensor) -> Tensor:
    return torch.mm(matrix, rows.contiguous())


def _from_any_orientation(volume: Volume) -> Grid:
    low_lps_mm, high_lps_mm = volume.geometry.bounds_lps_mm()
    x_mm, y_mm, z_mm = map(np.arange, low_lps_mm, high_lps_mm + 1)
    hu = torch.empty(len(z_mm), len(y_mm), len(x_mm))
    for at, z in enumerate(z_mm):
        plane = sample_hu(volume, lattice_lps_mm([np.array([z]), y_mm, x_mm]), pad=True)[0]
        hu[at] = torch.from_numpy(plane).clamp(AIR_HU, DENSEST_HU)
    return Grid(hu, low_lps_mm)
