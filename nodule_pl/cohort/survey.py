"""Looking at each row's place in its scan, before anything trains on it or scores it."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from nodule_pl import REVISION
from nodule_pl.cohort.positions import COORDINATES, FILES, locate
from nodule_pl.cohort.sides import side_of
from nodule_pl.errors import InputError
from nodule_pl.scans.copies import nodule_swatches, pixel_marks, scan_swatches
from nodule_pl.scans.fingerprint import image_states, scan_digest
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.hounsfield import check_hounsfield
from nodule_pl.scans.presence import presence_reach_mm, statuses
from nodule_pl.scans.volumes import (
    CENTRE_COLUMNS,
    Row,
    Scan,
    Volume,
    centre_of,
    read_volumes,
    visit_scans,
)
from nodule_pl.storage import digest, memo
from nodule_pl.tables.problems import Problems

# What a survey adds to each row. The prefix keeps the last few apart from the user's own columns.
MEASURED = [*CENTRE_COLUMNS, "diameter_mm", "slice_spacing_mm"]
OBSERVED = ["image_digest", "seen_status", "seen_side", "seen_marks", "seen_swatches", "seen_facts"]

Reach = Callable[[Row], Array]
Viewer = tuple[Reach, Callable[[Row, Volume], None]]


def examine(
    scan: Scan, rows: list[Row], problems: Problems, reach_mm: Reach | None = None
) -> Iterator[tuple[Row, Volume]]:
    """Each row that lies in the scan, with `MEASURED` and `seen_status`, and the voxels round it.

    The voxels reach at least `reach_mm` (x, y, z) from its centre.
    """
    located = []
    for row in rows:
        try:
            located.append(row | dict(zip(MEASURED, locate(row, scan), strict=True)))
        except InputError as error:
            problems.add_for(row, str(error))
    if not located:
        return

    def slices_within(reach: Reach) -> list[range]:
        return [scan.geometry.slices_round(centre_of(row), reach(row)) for row in located]

    def judged_mm(row: Row) -> Array:
        return presence_reach_mm(row["diameter_mm"])

    # The verdict rests on the same slices, however many more the caller wants.
    judged = slices_within(judged_mm)
    wanted = slices_within(lambda row: np.maximum(judged_mm(row), reach_mm(row) if reach_mm else 0))
    volumes = read_volumes(scan, wanted)
    planes = {
        number: volume.hu[number - read.start]
        for volume, read, numbers in zip(volumes, wanted, judged, strict=True)
        for number in numbers
    }
    check_hounsfield([planes[number] for number in sorted(planes)], scan.name)
    for row, volume, status in zip(located, volumes, statuses(scan, located, volumes), strict=True):
        yield row | {"seen_status": status}, volume


def readable(nodules: pd.DataFrame) -> pd.DataFrame:
    """The rows of `read_nodules` that name an image and a position."""
    return nodules[(nodules["image"] != "") & (nodules["position_from"] != "")]


def survey_nodules(
    nodules: pd.DataFrame,
    problems: Problems,
    cache_dir: Path | None = None,
    viewer: Viewer | None = None,
) -> pd.DataFrame:
    """`nodules` with `MEASURED` and `OBSERVED`, which are NaN for a row with a problem.

    Reading an archive takes minutes, so results are kept in `cache_dir` until the row or its files
    change. A `viewer` is shown every row even so, with the voxels within its reach.
    """
    rows = readable(nodules)
    given = rows.filter(["series", "position_from", "diameter_mm", *chain(*COORDINATES.values())])
    given = given.join(rows.filter(["image", *FILES]).apply(image_states))
    keys = pd.Series([digest(REVISION, row) for row in given.to_dict("records")], given.index, str)

    def visit(scan: Scan, its_rows: list[Row]) -> None:
        of_scan: dict[str, Any] = {}
        for row, volume in examine(scan, its_rows, problems, viewer[0] if viewer else None):
            if viewer:
                viewer[1](row, volume)
            if (key := keys[row["index"]]) not in known:
                of_scan = of_scan or _observe_scan(scan)
                known[key] = _observe(row, volume, scan, of_scan)

    with memo(cache_dir and cache_dir / "survey.json") as known:
        unseen = rows if viewer else rows[~keys.isin(known)]
        visit_scans(unseen, visit, problems, "Looking at nodules")
    found = {name: known[key] for name, key in keys.items() if key in known}
    table = pd.DataFrame(list(found.values()), list(found), [*MEASURED, *OBSERVED])
    return nodules.assign(**table.astype(dict.fromkeys(MEASURED, float)).reindex(nodules.index))


def _observe_scan(scan: Scan) -> dict[str, Any]:
    # The middle slices are the same ones whichever way the scan was stacked.
    depth = scan.geometry.size[2]
    middle = scan.read({(depth - 1) // 2, depth // 2}).values()
    return {
        "digest": scan_digest(scan),
        "marks": pixel_marks(middle),
        "swatches": scan_swatches(scan),
        "facts": scan.facts(),
    }


def _observe(row: Row, volume: Volume, scan: Scan, of_scan: dict[str, Any]) -> Row:
    last = np.array(volume.geometry.size) - 1
    column, line, layer = volume.geometry.to_index(centre_of(row)).round().clip(0, last).astype(int)
    plane = volume.hu[layer]
    # A crop with a new origin shares no slice or place with its scan, but it shares these voxels.
    core = plane[max(line - 7, 0) : line + 8, max(column - 7, 0) : column + 8]
    return {
        **{name: row[name] for name in [*MEASURED, "seen_status"]},
        "image_digest": of_scan["digest"],
        "seen_side": side_of(centre_of(row), volume, scan),
        "seen_marks": sorted({*of_scan["marks"], *pixel_marks([plane, core])}),
        "seen_swatches": of_scan["swatches"] | nodule_swatches(volume, centre_of(row)),
        "seen_facts": of_scan["facts"],
    }
