"""A nodule's outline, and what is measured from it."""

import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial.distance import pdist, squareform

from nodule_pl.scans.geometry import Array, Geometry, box_centre, box_corners

# A (slice, row, column) of a scan in each row.
Voxels = NDArray[np.int64]


@dataclass(frozen=True)
class Outline:
    """`mask[z, y, x]` lies at `origin_lps_mm + voxel_mm * (x, y, z)`.

    The mask is kept as compressed text, so that a whole archive's fit in memory and in the cache.
    """

    origin_lps_mm: list[float]
    voxel_mm: float
    shape: list[int]
    packed: str

    @classmethod
    def of(cls, mask: NDArray[np.bool_], origin_lps_mm: Array, voxel_mm: float) -> Self:
        packed = b64encode(zlib.compress(mask.tobytes())).decode()
        return cls(origin_lps_mm.tolist(), voxel_mm, [*mask.shape], packed)

    @property
    def mask(self) -> NDArray[np.bool_]:
        return np.frombuffer(zlib.decompress(b64decode(self.packed)), bool).reshape(self.shape)

    def coverage(self, points_lps_mm: Array) -> Array:
        """From 1 inside to 0 outside."""
        xyz = (points_lps_mm - self.origin_lps_mm) / self.voxel_mm
        index = np.moveaxis(xyz, -1, 0)[::-1]
        return np.asarray(ndimage.map_coordinates(self.mask.astype(float), index, order=1))

    def voxels_in(self, geometry: Geometry) -> Voxels:
        """One connected region, so that it reads back as one nodule. It may be empty."""
        points = self.origin_lps_mm + self.voxel_mm * np.argwhere(self.mask)[:, ::-1]
        reach_mm = np.ptp(points, axis=0) / 2 + self.voxel_mm
        corners = geometry.to_index(box_corners(box_centre(points), reach_mm))[:, ::-1]
        low = np.floor(corners.min(axis=0)).clip(min=0).astype(int)
        high = np.minimum(np.ceil(corners.max(axis=0)) + 1, geometry.size[::-1]).astype(int)
        if (high <= low).any():
            return np.empty((0, 3), np.int64)
        box = np.moveaxis(np.indices(high - low), 0, -1) + low
        shares = self.coverage(geometry.to_lps_mm(box[..., ::-1].astype(float)))
        if not shares.any():
            return np.empty((0, 3), np.int64)
        # A small nodule between two thick slices covers no voxel by half.
        regions, _ = ndimage.label(shares >= shares.max() / 2)
        return np.asarray(box[regions == np.bincount(regions.ravel())[1:].argmax() + 1])

    @property
    def long_axis_lps(self) -> Array:
        """An axial unit vector."""
        mask, longest, axis = self.mask, 0.0, np.array([1.0, 0, 0])
        for plane in mask[mask.sum(axis=(1, 2)) > 1]:
            pixels = np.argwhere(plane)
            lengths = squareform(pdist(pixels))
            if lengths.max() > longest:
                start, end = np.unravel_index(lengths.argmax(), lengths.shape)
                longest = lengths.max()
                axis = np.append((pixels[end] - pixels[start])[::-1], 0) / longest
        return axis


def volume_mm3(voxels: Voxels, geometry: Geometry) -> float:
    """Each slice reaches halfway to its neighbours."""
    area = np.cross(*geometry.plane_steps_lps_mm.T)
    half = np.array([0, 0, 0.5])
    below, above = (geometry.to_lps_mm(voxels[:, ::-1] + step) for step in (-half, half))
    return float(np.abs((above - below) @ area).sum())
