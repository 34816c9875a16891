"""Looking at each row's place in its scan, before anything trains on it or scores it."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pandas as pd

from nodule_pl import REVISION
from nodule_pl.cohort.facts import FACTS
from nodule_pl.cohort.positions import locate
from nodule_pl.cohort.sides import side_of
from nodule_pl.cohort.ways import COORDINATES, FILES
from nodule_pl.errors import InputError
from nodule_pl.scans.copies import nodule_swatches, pixel_marks, scan_swatches
from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.dicom_headers import scanner_of
from nodule_pl.scans.fingerprint import image_states, scan_digest
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.hounsfield import check_hounsfield
from nodule_pl.scans.nodule import CENTRE_COLUMNS, Nodule
from nodule_pl.scans.presence import SHOWN, presence_reach_mm, statuses
from nodule_pl.scans.volumes import Row, Scan, Volume, read_volumes, visit_scans
from nodule_pl.storage import digest, exclusive, memo
from nodule_pl.tables.problems import Problems

# What a survey adds to each row. The prefix keeps the last few apart from the user's own columns.
MEASURED = [*CENTRE_COLUMNS, "diameter_mm", "slice_spacing_mm"]
OBSERVED = ["image_digest", "seen_status", "seen_side", "seen_marks", "seen_swatches", "seen_facts"]


@dataclass(frozen=True)
class Sighting:
    """A nodule, the voxels round it, and whether they show it."""

    nodule: Nodule
    volume: Volume
    slice_spacing_mm: float
    status: str

    def as_row(self) -> Row:
        measures = [*self.nodule.centre_lps_mm, self.nodule.diameter_mm, self.slice_spacing_mm]
        return dict(zip(MEASURED, measures, strict=True)) | {"seen_status": self.status}


Reach = Callable[[Nodule], Array]
Viewer = tuple[Reach, Callable[[Sighting], None]]


class Keeper(Protocol):
    """Takes what it will need of each nodule while the scan is open, to spare another reading."""

    def reach_mm(self, nodule: Nodule) -> Array: ...

    def keep(self, nodule: Nodule, volume: Volume, image_digest: str) -> None: ...


def examine(
    scan: Scan, rows: list[Row], problems: Problems, reach_mm: Reach | None, *, in_lung: bool
) -> list[Sighting]:
    """For each row that lies in the scan, with voxels that reach at least `reach_mm` (x, y, z).

    Only in a lung can we tell whether a lesion is there, and whether the values are right.
    """
    nodules = []
    for row in rows:
        try:
            nodules.append(locate(row, scan))
        except InputError as error:
            problems.add_for(row, str(error))
    if not nodules:
        return []

    def slices_within(reach: Reach) -> list[range]:
        return [scan.geometry.slices_round(one.centre_lps_mm, reach(one)) for one in nodules]

    def judged_mm(nodule: Nodule) -> Array:
        return presence_reach_mm(nodule.diameter_mm)

    wanted = slices_within(lambda one: np.maximum(judged_mm(one), (reach_mm or judged_mm)(one)))
    volumes, found = read_volumes(scan, wanted), [SHOWN] * len(nodules)
    if in_lung:
        # The verdict rests on the same slices, however many more the caller wants.
        planes = {
            number: volume.hu[number - read.start]
            for volume, read, numbers in zip(volumes, wanted, slices_within(judged_mm), strict=True)
            for number in numbers
        }
        check_hounsfield([planes[number] for number in sorted(planes)], scan.name)
        found = statuses(scan, nodules, volumes)
    return [
        Sighting(nodule, volume, scan.geometry.slice_spacing_mm(nodule.centre_lps_mm), status)
        for nodule, volume, status in zip(nodules, volumes, found, strict=True)
    ]


def readable(nodules: pd.DataFrame) -> pd.DataFrame:
    """The rows of `read_nodules` that name an image and a position."""
    return nodules[(nodules["image"] != "") & (nodules["position_from"] != "")]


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
    rows = readable(nodules)
    given = rows.filter(["series", "position_from", "diameter_mm", *chain(*COORDINATES.values())])
    given = given.join(rows.filter(["image", *FILES]).apply(image_states))
    keys = pd.Series(
        [digest(REVISION, [*FACTS], in_lung, row) for row in given.to_dict("records")],
        given.index,
        str,
    )

    def visit(scan: Scan, its_rows: list[Row]) -> None:
        of_scan: dict[str, Any] = {}
        reach_mm, show = viewer or (keeper.reach_mm if keeper else None, None)
        scan = scan.remembering()
        for sighting in examine(scan, its_rows, problems, reach_mm, in_lung=in_lung):
            if show:
                show(sighting)
            if (key := keys[sighting.nodule.key]) not in known:
                of_scan = of_scan or _observe_scan(scan)
                side = side_of(sighting.nodule.centre_lps_mm, sighting.volume, scan)
                known[key] = _observe(sighting, of_scan) | {"seen_side": side if in_lung else ""}
                if keeper and not viewer and sighting.status == SHOWN:
                    keeper.keep(sighting.nodule, sighting.volume, of_scan["digest"])

    path = cache_dir / "survey.json" if cache_dir else None
    with exclusive(path) if path else nullcontext(), memo(path) as known:
        unseen = rows if viewer else rows[~keys.isin(known)]
        visit_scans(unseen, visit, problems, "Looking at nodules")
    found = {name: known[key] for name, key in keys.items() if key in known}
    table = pd.DataFrame(list(found.values()), list(found), [*MEASURED, *OBSERVED])
    return nodules.assign(**table.astype(dict.fromkeys(MEASURED, float)).reindex(nodules.index))


def _observe_scan(scan: Scan) -> dict[str, Any]:
    # The middle slices are the same ones whichever way the scan was stacked.
    depth = scan.geometry.size[2]
    middle = scan.read({(depth - 1) // 2, depth // 2}).values()
    scanner = scanner_of(scan.slices[depth // 2].header) if isinstance(scan, DicomScan) else {}
    return {
        "digest": scan_digest(scan),
        "marks": pixel_marks(middle),
        "swatches": scan_swatches(scan),
        "facts": scan.facts() | scanner,
    }


def _observe(sighting: Sighting, of_scan: dict[str, Any]) -> Row:
    volume, centre = sighting.volume, sighting.nodule.centre_lps_mm
    last = np.array(volume.geometry.size) - 1
    column, line, layer = volume.geometry.to_index(centre).round().clip(0, last).astype(int)
    plane = volume.hu[layer]
    # A crop with a new origin shares no slice or place with its scan, but it shares these voxels.
    core = plane[max(line - 7, 0) : line + 8, max(column - 7, 0) : column + 8]
    return {
        **sighting.as_row(),
        "image_digest": of_scan["digest"],
        "seen_marks": sorted({*of_scan["marks"], *pixel_marks([plane, core])}),
        "seen_swatches": of_scan["swatches"] | nodule_swatches(volume, centre),
        "seen_facts": of_scan["facts"],
    }
