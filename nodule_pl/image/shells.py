"""Statistics of a scan's own voxels, in four shells round a nodule's centre."""

from itertools import pairwise
from math import ceil

import numpy as np

from nodule_pl.scans.geometry import Array, Geometry, box_corners
from nodule_pl.scans.sampling import AIR_HU
from nodule_pl.scans.volumes import Volume

SHELL_EDGES_RADII = np.array([0.35, 0.7, 1.15])
SURROUND_MM = 3
PERCENTILES = [5, 25, 50, 75, 95, 100]
SHAPE = (len(SHELL_EDGES_RADII) + 1, len(PERCENTILES) + 3)
# Of a mass, only so many voxels are looked at along each axis.
MOST_ACROSS = 96


def shell_statistics(volume: Volume, centre_lps_mm: Array, diameter_mm: float) -> Array:
    """For each shell, in HU: six percentiles, the deviation, and the mean and 95th percentile of
    the in-plane gradient per millimetre."""
    geometry = volume.geometry
    corners = geometry.to_index(box_corners(centre_lps_mm, np.full(3, shell_reach_mm(diameter_mm))))
    first = np.maximum(np.floor(corners.min(axis=0)) - 1, 0).astype(int)
    stop = np.minimum(np.ceil(corners.max(axis=0)) + 2, geometry.size).astype(int)
    steps = [ceil(count / MOST_ACROSS) for count in (stop - first)[::-1]]
    box = tuple(map(slice, first[::-1], stop[::-1], steps))
    distance_mm = _distances_mm(geometry, box, centre_lps_mm)
    planes = volume.hu[box[0], first[1] : stop[1], first[0] : stop[0]].astype(float).clip(AIR_HU)
    row_mm, column_mm = np.linalg.norm(geometry.plane_steps_lps_mm, axis=0)[::-1]
    gradient = np.hypot(*np.gradient(planes, row_mm, column_mm, axis=(1, 2)))
    hu, gradient = (values[:, :: steps[1], :: steps[2]] for values in (planes, gradient))

    rows = []
    for inner, outer in pairwise([0, *_edges_mm(diameter_mm)]):
        # Where thick slices leave a shell empty, the voxels nearest to it stand in.
        outside_mm = np.maximum(inner - distance_mm, distance_mm - outer).clip(min=0)
        shell = outside_mm <= outside_mm.min() + 1e-6
        values, slopes = hu[shell], gradient[shell]
        spread = [values.std(), slopes.mean(), *_percentiles(slopes, [95])]
        rows.append([*_percentiles(values, PERCENTILES), *spread])
    return np.array(rows)


def shell_reach_mm(diameter_mm: float) -> float:
    return _edges_mm(diameter_mm)[-1]


def _edges_mm(diameter_mm: float) -> list[float]:
    edges = SHELL_EDGES_RADII * diameter_mm / 2
    return [*edges, edges[-1] + SURROUND_MM]


def _distances_mm(geometry: Geometry, box: tuple[slice, ...], centre_lps_mm: Array) -> Array:
    """Of each voxel in the box, which is indexed (slice, row, column)."""
    layers, rows, columns = np.ogrid[box]
    origins_mm = geometry.slice_origins_lps_mm - centre_lps_mm
    squares = [
        (origins[layers] + (columns * across + rows * down)) ** 2
        for origins, (across, down) in zip(origins_mm.T, geometry.plane_steps_lps_mm, strict=True)
    ]
    return np.asarray(np.sqrt(sum(squares)))


def _percentiles(values: Array, percents: list[int]) -> Array:
    """As `np.percentile`, whose overhead is several times the work for a shell."""
    ranks = np.multiply(percents, (len(values) - 1) / 100)
    return np.asarray(np.interp(ranks, np.arange(len(values)), np.sort(values)))
