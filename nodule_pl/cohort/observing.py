"""What a survey notes of one scan and its nodules, from one reading."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from nodule_pl.cohort.positions import nodules_in
from nodule_pl.detection.inspection import Reach, inspect
from nodule_pl.detection.laterality import side_of
from nodule_pl.detection.nodule import Nodule
from nodule_pl.scans.fingerprint import scan_digest
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.pixel_fingerprints import nodule_fingerprints, pixel_marks, scan_fingerprints
from nodule_pl.scans.volumes import Scan, Volume, visit_scan
from nodule_pl.tables.problems import Problems, Row

# The prefix keeps these apart from the user's own columns.
OBSERVED = ["image_digest", "seen_status", "seen_side", "seen_marks", "seen_swatches", "seen_facts"]
Viewer = tuple[Reach, Callable[[Nodule, Volume], None]]


class Keeper(Protocol):
    """Takes what it will need of each nodule while the scan is open, to spare another reading."""

    def reach_mm(self, nodule: Nodule) -> Array: ...

    def keep(self, nodule: Nodule, volume: Volume, image_digest: str) -> None: ...


@dataclass(frozen=True)
class Observer:
    in_lung: bool
    viewer: Viewer | None = None
    keeper: Keeper | None = None

    def observe(self, rows: list[Row]) -> tuple[dict[Any, Row], Problems]:
        """For the rows of one scan: by `index`, what is seen of each that is not `is_known`."""
        found, problems = dict[Any, Row](), Problems()
        reach_mm, show = self.viewer or (self.keeper.reach_mm if self.keeper else None, None)
        new = {row["index"] for row in rows if not row["is_known"]}

        def visit(opened: Scan, _: list[Row]) -> None:
            scan, of_scan = opened.remembering() if new else opened, dict[str, Any]()
            nodules = nodules_in(scan, rows, problems)
            for nodule, volume in inspect(scan, nodules, reach_mm, in_lung=self.in_lung):
                if show:
                    show(nodule, volume)
                if nodule.name in new:
                    of_scan = of_scan or _observe_scan(scan)
                    side = side_of(nodule.centre_lps_mm, volume, scan) if self.in_lung else ""
                    found[nodule.name] = _observe(nodule, volume, of_scan) | {"seen_side": side}
                    if self.keeper and not show and nodule.status.is_ok:
                        self.keeper.keep(nodule, volume, of_scan["digest"])

        visit_scan(rows, visit, problems)
        return found, problems


def _observe_scan(scan: Scan) -> dict[str, Any]:
    # The middle slices are the same ones whichever way the scan was stacked.
    depth = scan.geometry.size[2]
    middle = scan.read({(depth - 1) // 2, depth // 2}).values()
    return {
        "digest": scan_digest(scan),
        "marks": pixel_marks(middle),
        "fingerprints": scan_fingerprints(scan),
        "facts": scan.facts(),
    }


def _observe(nodule: Nodule, volume: Volume, of_scan: dict[str, Any]) -> Row:
    centre, last = nodule.centre_lps_mm, np.array(volume.geometry.size) - 1
    column, line, layer = volume.geometry.to_index(centre).round().clip(0, last).astype(int)
    plane = volume.hu[layer]
    # A crop with a new origin shares no slice or place with its scan, but it shares these voxels.
    core = plane[max(line - 7, 0) : line + 8, max(column - 7, 0) : column + 8]
    return {
        **nodule.measurements,
        "seen_status": str(nodule.status),
        "image_digest": of_scan["digest"],
        "seen_marks": sorted({*of_scan["marks"], *pixel_marks([plane, core])}),
        "seen_swatches": of_scan["fingerprints"] | nodule_fingerprints(volume, centre),
        "seen_facts": of_scan["facts"],
    }
