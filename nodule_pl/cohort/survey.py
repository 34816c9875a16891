"""Looking at every nodule of a table, on all cores, and only once."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar, Protocol

import numpy as np
import pandas as pd

from nodule_pl import REVISION
from nodule_pl.cohort.facts import FACTS
from nodule_pl.cohort.position_columns import COORDINATES, FILES
from nodule_pl.cohort.positions import nodules_in
from nodule_pl.console import track
from nodule_pl.detection.inspection import inspect
from nodule_pl.detection.laterality import side_of
from nodule_pl.detection.nodule import MEASURED, Nodule
from nodule_pl.parallel import default_threads, each_in_threads, map_in_processes
from nodule_pl.scans.fingerprint import image_states, scan_digest
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.pixel_fingerprints import nodule_fingerprints, pixel_marks, scan_fingerprints
from nodule_pl.scans.quiet import quieten_readers
from nodule_pl.scans.volumes import Scan, Volume, rows_by_scan, visit_scan
from nodule_pl.storage import digest, exclusive, memo
from nodule_pl.tables.problems import Problems, Row

# Fewer scans are read sooner than a process starts.
SCANS_PER_WORKER = 200
# The prefix keeps these apart from the user's own columns.
OBSERVED = ["image_digest", "seen_status", "seen_side", "seen_marks", "seen_swatches", "seen_facts"]
Observed = tuple[dict[Any, Row], Problems]


class Keeper(Protocol):
    """Takes what it will need of each nodule while the scan is open, to spare another reading.

    One that `wants_all` is also given those that were surveyed before, perhaps with no digest.
    """

    wants_all: ClassVar[bool]

    def reach_mm(self, nodule: Nodule) -> Array: ...

    def keep(self, nodule: Nodule, volume: Volume, image_digest: str) -> None: ...


def survey_nodules(
    nodules: pd.DataFrame,
    problems: Problems,
    cache_dir: Path,
    *,
    in_lung: bool,
    keeper: Keeper | None = None,
) -> pd.DataFrame:
    """`nodules` with `MEASURED` and `OBSERVED`, which are NaN for a row with a problem.

    Reading an archive takes minutes, so results are kept in `cache_dir` until the row or its files
    change.
    """
    rows = nodules[(nodules["image"] != "") & (nodules["position_from"] != "")]
    given = rows.filter(["series", "position_from", "diameter_mm", *chain(*COORDINATES.values())])
    given = given.join(rows.filter(["image", *FILES]).apply(image_states))
    names = [digest(REVISION, [*FACTS], in_lung, row) for row in given.to_dict("records")]
    keys, wants_all = pd.Series(names, given.index, str), keeper and keeper.wants_all

    observe = partial(_observe_rows, in_lung=in_lung, keeper=keeper)
    with exclusive(path := cache_dir / "survey.json"), memo(path) as known:
        rows = rows.assign(is_known=keys.isin(known))
        scans = rows_by_scan(rows if wants_all else rows[~rows["is_known"]])
        # Much of the work holds Python's lock, so many scans go to processes.
        workers = min(len(scans) // SCANS_PER_WORKER, default_threads())
        if workers < 2 or wants_all:
            observations = each_in_threads(observe, scans)
        else:
            observations = map_in_processes(partial(_in_a_worker, observe), scans, workers)
        with closing(observations):
            for seen, faults in track(observations, "Looking at nodules", len(scans)):
                known |= {keys[name]: row for name, row in seen.items()}
                problems.add_all(faults)
    found = {name: known[key] for name, key in keys.items() if key in known}
    table = pd.DataFrame(list(found.values()), list(found), [*MEASURED, *OBSERVED])
    return nodules.assign(**table.astype(dict.fromkeys(MEASURED, float)).reindex(nodules.index))


def _in_a_worker(observe: Callable[[list[Row]], Observed], rows: list[Row]) -> Observed:
    import torch

    torch.set_num_threads(1)
    quieten_readers()
    return observe(rows)


def _observe_rows(rows: list[Row], *, in_lung: bool, keeper: Keeper | None) -> Observed:
    """For the rows of one scan: by `index`, what is seen of each that is not `is_known`."""
    found, problems = dict[Any, Row](), Problems()
    new = {row["index"] for row in rows if not row["is_known"]}

    def visit(opened: Scan, _: list[Row]) -> None:
        scan, of_scan = opened.remembering() if new else opened, dict[str, Any]()
        nodules, reach_mm = nodules_in(scan, rows, problems), keeper.reach_mm if keeper else None
        for nodule, volume in inspect(scan, nodules, reach_mm, in_lung=in_lung):
            if nodule.name in new:
                of_scan = of_scan or _observe_scan(scan)
                side = side_of(nodule.centre_lps_mm, volume, scan) if in_lung else ""
                found[nodule.name] = _observe(nodule, volume, of_scan) | {"seen_side": side}
            if keeper:
                keeper.keep(nodule, volume, of_scan.get("image_digest", ""))

    visit_scan(rows, visit, problems)
    return found, problems


def _observe_scan(scan: Scan) -> dict[str, Any]:
    # The middle slices are the same ones whichever way the scan was stacked.
    depth = scan.geometry.size[2]
    middle = scan.read({(depth - 1) // 2, depth // 2}).values()
    return {
        "image_digest": scan_digest(scan),
        "seen_marks": pixel_marks(middle),
        "seen_swatches": scan_fingerprints(scan),
        "seen_facts": scan.facts(),
    }


def _observe(nodule: Nodule, volume: Volume, of_scan: dict[str, Any]) -> Row:
    centre, last = nodule.centre_lps_mm, np.array(volume.geometry.size) - 1
    column, line, layer = volume.geometry.to_index(centre).round().clip(0, last).astype(int)
    plane = volume.hu[layer]
    # A crop with a new origin shares no slice or place with its scan, but it shares these voxels.
    core = plane[max(line - 7, 0) : line + 8, max(column - 7, 0) : column + 8]
    return {
        **nodule.measurements,
        **of_scan,
        "seen_status": str(nodule.status),
        "seen_marks": sorted({*of_scan["seen_marks"], *pixel_marks([plane, core])}),
        "seen_swatches": of_scan["seen_swatches"] | nodule_fingerprints(volume, centre),
    }
