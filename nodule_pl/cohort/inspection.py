"""Looking at each row's place in its scan, before anything trains on it or scores it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nodule_pl.cohort.positions import locate
from nodule_pl.detection.nodule import CENTRE_COLUMNS, Nodule
from nodule_pl.detection.presence import SHOWN, presence_reach_mm, statuses
from nodule_pl.errors import InputError
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.hounsfield import check_hounsfield
from nodule_pl.scans.volumes import Row, Scan, Volume, read_volumes
from nodule_pl.tables.problems import Problems

MEASURED = [*CENTRE_COLUMNS, "diameter_mm", "slice_spacing_mm"]
Reach = Callable[[Nodule], Array]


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
