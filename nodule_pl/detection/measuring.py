"""Each nodule's outline, on the voxels of its own scan."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial.distance import pdist, squareform

from nodule_pl.detection.nodule import Nodule
from nodule_pl.detection.outlining import ROUGHNESS_MM, SIDE, Outline, outline, view_voxel_mm
from nodule_pl.scans.geometry import Array, Geometry, box_corners
from nodule_pl.scans.isotropic import isotropic
from nodule_pl.scans.volumes import Scan


@dataclass(frozen=True)
class Tracing:
    """`voxels` has a (slice, row, column) in each row. `long_axis_lps` is an axial unit vector."""

    voxels: NDArray[np.int32]
    volume_mm3: float
    long_axis_lps: Array


def trace(scan: Scan, nodules: list[Nodule]) -> list[Tracing | None]:
    """`None` where the outline strays to something else, or touches none of the scan's voxels."""
    if not nodules:
        return []
    near = [
        scan.geometry.slices_round(
            nodule.centre_lps_mm, np.full(3, SIDE * view_voxel_mm(nodule.diameter_mm))
        )
        for nodule in nodules
    ]
    slices = range(min(span.start for span in near), max(span.stop for span in near))
    outlines = outline(
        isotropic(scan, slices),
        [nodule.centre_lps_mm for nodule in nodules],
        [nodule.diameter_mm for nodule in nodules],
        patient=True,
    )
    return [
        on_scan(found, scan.geometry) if _is_of(found, nodule) else None
        for nodule, found in zip(nodules, outlines, strict=True)
    ]


def on_scan(found: Outline, geometry: Geometry) -> Tracing | None:
    """One connected region, so that it reads back as one nodule."""
    points = found.view.to_lps_mm(np.argwhere(found.mask).astype(float))
    reach_mm = np.abs(points - found.centre_lps_mm).max(axis=0) + found.view.voxel_mm
    corners = geometry.to_index(box_corners(found.centre_lps_mm, reach_mm))[:, ::-1]
    low = np.floor(corners.min(axis=0)).clip(min=0).astype(int)
    high = np.minimum(np.ceil(corners.max(axis=0)) + 1, geometry.size[::-1]).astype(int)
    if (high <= low).any():
        return None
    box = np.moveaxis(np.indices(high - low), 0, -1) + low
    in_view = found.view.to_zyx(geometry.to_lps_mm(box[..., ::-1].astype(float)))
    shares = ndimage.map_coordinates(
        found.mask.astype(np.float32), np.moveaxis(in_view, -1, 0), order=1
    )
    if not shares.any():
        return None
    # A small nodule between two thick slices covers no voxel by half.
    regions, _ = ndimage.label(shares >= shares.max() / 2)
    voxels = box[regions == np.bincount(regions.ravel())[1:].argmax() + 1]
    return Tracing(voxels.astype(np.int32), _volume_mm3(voxels, geometry), _long_axis(found))


def _is_of(found: Outline, nodule: Nodule) -> bool:
    away_mm = np.linalg.norm(found.centre_lps_mm - nodule.centre_lps_mm)
    return bool(away_mm < nodule.diameter_mm / 2 + ROUGHNESS_MM)


def _volume_mm3(voxels: NDArray[np.int64], geometry: Geometry) -> float:
    """Each slice reaches halfway to its neighbours."""
    area = np.cross(*geometry.plane_steps_lps_mm.T)
    half = np.array([0, 0, 0.5])
    below, above = (geometry.to_lps_mm(voxels[:, ::-1] + step) for step in (-half, half))
    return float(np.abs((above - below) @ area).sum())


def _long_axis(found: Outline) -> Array:
    longest, axis = 0.0, np.array([1.0, 0, 0])
    for plane in found.mask[found.mask.sum(axis=(1, 2)) > 1]:
        pixels = np.argwhere(plane)
        lengths = squareform(pdist(pixels))
        if lengths.max() > longest:
            start, end = np.unravel_index(lengths.argmax(), lengths.shape)
            longest = lengths.max()
            axis = np.append((pixels[end] - pixels[start])[::-1], 0) / longest
    return axis
