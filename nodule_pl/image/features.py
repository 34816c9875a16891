"""37 simple measurements of a nodule, for the baseline that the network has to beat."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl import REVISION
from nodule_pl.image.patch_cache import source_digests
from nodule_pl.scans.geometry import Array, box_corners
from nodule_pl.scans.nodule import Nodule
from nodule_pl.scans.sampling import AIR_HU
from nodule_pl.scans.volumes import Volume, visit_nodules
from nodule_pl.storage import digest, exclusive, memo
from nodule_pl.tables.problems import Problems

SHELL_EDGES_RADII = np.array([0.35, 0.7, 1.15])
SURROUND_MM = 3
PERCENTILES = [5, 25, 50, 75, 95, 100]


def nodule_features(nodules: pd.DataFrame, cache_dir: Path) -> pd.DataFrame:
    """A row of features for each nodule, measuring whichever are not yet cached."""
    keys, problems = source_digests(nodules), Problems()
    path = cache_dir / "features" / f"{digest(REVISION)[:12]}.json"
    with exclusive(path), memo(path) as known:

        def keep(nodule: Nodule, volume: Volume) -> None:
            known[keys[nodule.key]] = measure(nodule, volume)

        missing = nodules.loc[[key not in known for key in keys]]
        visit_nodules(missing, _reach_mm, keep, problems, "Measuring features")
    problems.raise_if_any()
    return pd.DataFrame([known[key] for key in keys], nodules.index)


def measure(nodule: Nodule, volume: Volume) -> list[float]:
    """The diameter and, in four shells, six HU percentiles, the deviation, and the mean and 95th
    percentile of the in-plane gradient. They come from the scan's own voxels."""
    geometry, centre = volume.geometry, nodule.centre_lps_mm
    corners = geometry.to_index(box_corners(centre, _reach_mm(nodule)))
    first = np.maximum(np.floor(corners.min(axis=0)) - 1, 0).astype(int)
    stop = np.minimum(np.ceil(corners.max(axis=0)) + 2, geometry.size).astype(int)
    box = tuple(map(slice, first[::-1], stop[::-1]))
    hu = volume.hu[box].astype(float).clip(min=AIR_HU)
    index = np.moveaxis(np.mgrid[box][::-1], 0, -1)
    distance_mm = np.linalg.norm(geometry.to_lps_mm(index) - centre, axis=-1)
    row_mm, column_mm = np.linalg.norm(geometry.plane_steps_lps_mm, axis=0)[::-1]
    gradient = np.hypot(*np.gradient(hu, row_mm, column_mm, axis=(1, 2)))

    features = [nodule.diameter_mm]
    for inner, outer in pairwise([0, *_edges_mm(nodule)]):
        # Where thick slices leave a shell empty, the voxels nearest to it stand in.
        outside_mm = np.maximum(inner - distance_mm, distance_mm - outer).clip(min=0)
        shell = outside_mm <= outside_mm.min() + 1e-6
        features += [*np.percentile(hu[shell], PERCENTILES), hu[shell].std()]
        features += [gradient[shell].mean(), np.percentile(gradient[shell], 95)]
    return [round(float(value), 2) for value in features]


def _edges_mm(nodule: Nodule) -> list[float]:
    edges = SHELL_EDGES_RADII * nodule.diameter_mm / 2
    return [*edges, edges[-1] + SURROUND_MM]


def _reach_mm(nodule: Nodule) -> Array:
    return np.full(3, _edges_mm(nodule)[-1])
