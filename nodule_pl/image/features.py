"""37 simple measurements of a nodule, for the baseline that the network has to beat."""

from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl import REVISION
from nodule_pl.image.patch_cache import source_digests
from nodule_pl.image.shells import shell_reach_mm, shell_statistics
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.nodule import Nodule
from nodule_pl.scans.volumes import Volume, visit_nodules
from nodule_pl.storage import digest, exclusive, memo
from nodule_pl.tables.problems import Problems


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
    """The diameter, and the statistics of each shell."""
    shells = shell_statistics(volume, nodule.centre_lps_mm, nodule.diameter_mm)
    return [round(float(value), 2) for value in (nodule.diameter_mm, *shells.flat)]


def _reach_mm(nodule: Nodule) -> Array:
    return np.full(3, shell_reach_mm(nodule.diameter_mm))
