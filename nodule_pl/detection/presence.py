"""Whether a place in a scan shows a nodule of about the stated size."""

import numpy as np
from numpy.typing import NDArray

from nodule_pl.detection.nodule import Nodule
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.sampling import sample_lattice
from nodule_pl.scans.volumes import Scan, Volume, read_volumes

SLICES, PIXELS = 7, 24
# experiments/README.md has what it lets through.
MIN_CHANCE = 0.5
# Another reading of a failed row is suggested only if it is this convincing.
HINT_CHANCE = 0.9
LARGEST_CM = 12

SHOWN = "ok"
NOT_SHOWN = "no nodule of this size is seen here"


def presence_reach_mm(diameter_mm: float) -> Array:
    """How far the view reaches in x, y and z. A nodule takes up much the same part of any view."""
    return np.array([diameter_mm + 4, diameter_mm + 4, 0.6 * diameter_mm + 3])


def presence_axes_mm(diameter_mm: float) -> list[Array]:
    counts, reach_mm = (SLICES, PIXELS, PIXELS), presence_reach_mm(diameter_mm)[::-1]
    return [np.linspace(-far, far, count) for far, count in zip(reach_mm, counts, strict=True)]


def presence_view(volume: Volume, centre_lps_mm: Array, diameter_mm: float) -> NDArray[np.float32]:
    return sample_lattice(volume, centre_lps_mm, presence_axes_mm(diameter_mm), pad=True)


def is_shown(volume: Volume, centre_lps_mm: Array, diameter_mm: float) -> bool:
    return _chance(volume, centre_lps_mm, diameter_mm) >= MIN_CHANCE


def statuses(scan: Scan, nodules: list[Nodule], volumes: list[Volume]) -> list[str]:
    """For each nodule, `SHOWN`, or what is there and the mistake that would explain it."""
    found = [
        SHOWN if is_shown(volume, nodule.centre_lps_mm, nodule.diameter_mm) else ""
        for nodule, volume in zip(nodules, volumes, strict=True)
    ]
    failed = [place for place, status in enumerate(found) if not status]
    hints = _hints(scan, [nodules[place] for place in failed])
    for place, hint in zip(failed, hints, strict=True):
        found[place] = f"{NOT_SHOWN}: {_contents(nodules[place], volumes[place])}{hint}"
    return found


def _contents(nodule: Nodule, volume: Volume) -> str:
    view = presence_view(volume, nodule.centre_lps_mm, nodule.diameter_mm)
    core_hu = np.median(view[SLICES // 2, 10:-10, 10:-10])
    return "air" if core_hu < -950 else "lung" if core_hu < -500 else "tissue"


def _hints(scan: Scan, nodules: list[Nodule]) -> list[str]:
    readings = []
    for place, nodule in enumerate(nodules):
        centre, size = nodule.centre_lps_mm, nodule.diameter_mm
        if size <= LARGEST_CM:
            readings.append((place, centre, 10 * size, "; is the diameter in centimetres?"))
        if scan.geometry.holds(mirrored := centre * [-1, -1, 1]):
            readings.append((place, mirrored, size, "; are RAS and LPS swapped?"))
    ranges = [
        scan.geometry.slices_round(at, presence_reach_mm(size)) for _, at, size, _ in readings
    ]
    hints = [""] * len(nodules)
    volumes = read_volumes(scan, ranges) if ranges else []
    for (place, centre, size, hint), volume in zip(readings, volumes, strict=True):
        if _chance(volume, centre, size) >= HINT_CHANCE:
            hints[place] = hint
    return hints


def _chance(volume: Volume, centre_lps_mm: Array, diameter_mm: float) -> float:
    # Imported only now, so that a cohort which has been looked at opens without torch.
    from nodule_pl.detection.presence_network import nodule_chances

    return float(nodule_chances(presence_view(volume, centre_lps_mm, diameter_mm)[None])[0])
