"""Looking at each nodule's place in its scan, before anything trains on it or scores it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from nodule_pl.detection.nodule import Nodule, Status, StatusCode
from nodule_pl.detection.presence import SLICES, is_shown, presence_reach_mm, presence_view
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.hounsfield import check_hounsfield
from nodule_pl.scans.volumes import Scan, Volume, read_volumes

# Another reading of a failed row is suggested only if it is this convincing.
HINT_PROBABILITY = 0.9
LARGEST_CM = 12

# How far from a nodule's centre its voxels are wanted, in x, y and z.
Reach = Callable[[Nodule], Array]


def inspect(
    scan: Scan, nodules: list[Nodule], reach_mm: Reach | None, *, in_lung: bool
) -> list[tuple[Nodule, Volume]]:
    """Each nodule with its status and slice spacing, and voxels that reach at least `reach_mm`.

    Only in a lung can we tell whether a lesion is there, and whether the values are right.
    """
    if not nodules:
        return []

    def widest_mm(nodule: Nodule) -> Array:
        return np.maximum(_judged_mm(nodule), (reach_mm or _judged_mm)(nodule))

    wanted = slices_within(widest_mm, nodules, scan)
    volumes, statuses = read_volumes(scan, wanted), [Status()] * len(nodules)
    if in_lung:
        # The verdict rests on the same slices, however many more the caller wants.
        judged = slices_within(_judged_mm, nodules, scan)
        planes = {
            number: volume.hu[number - read.start]
            for volume, read, numbers in zip(volumes, wanted, judged, strict=True)
            for number in numbers
        }
        check_hounsfield([planes[number] for number in sorted(planes)], scan.name)
        statuses = _statuses(scan, nodules, volumes)
    spacing_mm = scan.geometry.slice_spacing_mm
    return [
        (replace(nodule, status=status, slice_spacing_mm=spacing_mm(nodule.centre_lps_mm)), volume)
        for nodule, status, volume in zip(nodules, statuses, volumes, strict=True)
    ]


def slices_within(reach_mm: Reach, nodules: list[Nodule], scan: Scan) -> list[range]:
    return [scan.geometry.slices_round(each.centre_lps_mm, reach_mm(each)) for each in nodules]


def _judged_mm(nodule: Nodule) -> Array:
    return presence_reach_mm(nodule.diameter_mm)


def _statuses(scan: Scan, nodules: list[Nodule], volumes: list[Volume]) -> list[Status]:
    """Where no nodule is seen, the detail is what is there and any mistake that explains it."""
    unseen = {
        nodule: _contents(nodule, volume)
        for nodule, volume in zip(nodules, volumes, strict=True)
        if not is_shown(volume, nodule.centre_lps_mm, nodule.diameter_mm)
    }
    hints = _hints(scan, [*unseen])
    return [
        Status(StatusCode.NOT_SHOWN, unseen[nodule] + hints.get(nodule, ""))
        if nodule in unseen
        else Status()
        for nodule in nodules
    ]


def _contents(nodule: Nodule, volume: Volume) -> str:
    view = presence_view(volume, nodule.centre_lps_mm, nodule.diameter_mm)
    core_hu = np.median(view[SLICES // 2, 10:-10, 10:-10])
    return "air" if core_hu < -950 else "lung" if core_hu < -500 else "tissue"


def _hints(scan: Scan, nodules: list[Nodule]) -> dict[Nodule, str]:
    readings = []
    for nodule in nodules:
        centre, size = nodule.centre_lps_mm, nodule.diameter_mm
        if size <= LARGEST_CM:
            readings.append(
                (nodule, Nodule(centre, 10 * size), "; is the diameter in centimetres?")
            )
        if scan.geometry.holds(mirrored := centre * [-1, -1, 1]):
            readings.append((nodule, Nodule(mirrored, size), "; are RAS and LPS swapped?"))
    ranges = slices_within(_judged_mm, [meant for _, meant, _ in readings], scan)
    volumes = read_volumes(scan, ranges) if ranges else []
    return {
        nodule: hint
        for (nodule, meant, hint), volume in zip(readings, volumes, strict=True)
        if is_shown(volume, meant.centre_lps_mm, meant.diameter_mm, HINT_PROBABILITY)
    }
