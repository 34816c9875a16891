"""Looking at every nodule of a table, on all cores, and only once."""

from collections.abc import Generator
from contextlib import closing, nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from nodule_pl import REVISION
from nodule_pl.cohort.facts import FACTS
from nodule_pl.cohort.observing import OBSERVED, Keeper, Observer, Viewer
from nodule_pl.cohort.position_columns import COORDINATES, FILES
from nodule_pl.console import track
from nodule_pl.detection.nodule import MEASURED
from nodule_pl.parallel import default_threads, each_in_threads, map_in_processes
from nodule_pl.scans.fingerprint import image_states
from nodule_pl.scans.quiet import quieten_readers
from nodule_pl.scans.volumes import rows_by_scan
from nodule_pl.storage import digest, exclusive, memo
from nodule_pl.tables.problems import Problems, Row

# Fewer scans are read sooner than a process starts.
SCANS_PER_WORKER = 200


def survey_nodules(
    nodules: pd.DataFrame,
    problems: Problems,
    cache_dir: Path | None = None,
    viewer: Viewer | None = None,
    *,
    in_lung: bool = True,
    keeper: Keeper | None = None,
) -> pd.DataFrame:
    """`nodules` with `MEASURED` and `OBSERVED`, which are NaN for a row with a problem.

    Reading an archive takes minutes, so results are kept in `cache_dir` until the row or its files
    change. A `viewer` is shown every row even so, with the voxels within its reach.
    """
    rows = nodules[(nodules["image"] != "") & (nodules["position_from"] != "")]
    given = rows.filter(["series", "position_from", "diameter_mm", *chain(*COORDINATES.values())])
    given = given.join(rows.filter(["image", *FILES]).apply(image_states))
    keys = pd.Series(
        [digest(REVISION, [*FACTS], in_lung, row) for row in given.to_dict("records")],
        given.index,
        str,
    )

    path, observer = cache_dir and cache_dir / "survey.json", Observer(in_lung, viewer, keeper)
    with exclusive(path) if path else nullcontext(), memo(path) as known:
        rows = rows.assign(is_known=keys.isin(known))
        scans = rows_by_scan(rows if viewer else rows[~rows["is_known"]])
        with closing(_observations(observer, scans)) as observations:
            for seen, faults in track(observations, "Looking at nodules", len(scans)):
                known |= {keys[name]: row for name, row in seen.items()}
                problems.add_all(faults)
    found = {name: known[key] for name, key in keys.items() if key in known}
    table = pd.DataFrame(list(found.values()), list(found), [*MEASURED, *OBSERVED])
    return nodules.assign(**table.astype(dict.fromkeys(MEASURED, float)).reindex(nodules.index))


def _observations(
    observer: Observer, scans: list[list[Row]]
) -> Generator[tuple[dict[Any, Row], Problems], None, None]:
    """Much of the work holds Python's lock, so many scans go to processes. A viewer stays here."""
    workers = min(len(scans) // SCANS_PER_WORKER, default_threads())
    if workers < 2 or observer.viewer:
        return each_in_threads(observer.observe, scans)
    return map_in_processes(partial(_observe_in_a_worker, observer), scans, workers)


def _observe_in_a_worker(observer: Observer, rows: list[Row]) -> tuple[dict[Any, Row], Problems]:
    import torch

    torch.set_num_threads(1)
    quieten_readers()
    return observer.observe(rows)
