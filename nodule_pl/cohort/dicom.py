"""The one CT volume of a DICOM folder."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pydicom
from numpy.typing import NDArray
from pydicom.pixels import pixel_array
from pydicom.uid import ImplicitVRLittleEndian

from nodule_pl.cohort.dicom_headers import Slice, ct_slices, files_under
from nodule_pl.cohort.geometry import Geometry
from nodule_pl.errors import InputError

# Fewer slices than this are a reference image, if the folder has a real volume too.
MIN_SLICES = 3
PLANE_TOLERANCE = 0.002
SAME_PLACE_MM = 0.01
# An interval this many times its neighbours, and the slices' thickness, is a gap.
GAP_RATIO = 1.75
NEIGHBOURS = 4


@dataclass(frozen=True)
class DicomScan:
    """`slices` are in order along their normal."""

    folder: Path
    slices: list[Slice]

    @property
    def name(self) -> str:
        return f"the series {_describe(self.slices)} in {self.folder}"

    @cached_property
    def geometry(self) -> Geometry:
        columns, rows, row_step, column_step, *cosines = self.slices[0].plane
        steps = np.reshape(cosines, (2, 3)).T * [column_step, row_step]
        origins = np.array([each.origin_lps_mm for each in self.slices])
        lone_step = _normal(self.slices[0]) * (self.slices[0].thickness_mm or 1)
        return Geometry((int(columns), int(rows)), steps, origins, lone_step)

    def widest_gap_mm(self, first: float, last: float) -> float:
        """The widest gap between the slice positions `first` and `last`, or 0 if there is none."""
        intervals, widest = self.geometry.slice_intervals_mm(), 0.0
        for at in range(max(int(first), 0), min(int(np.ceil(last)), len(intervals))):
            near = np.delete(
                intervals[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS + 1], min(at, NEIGHBOURS)
            )
            usual = max(
                np.percentile(near, 75) if len(near) else np.inf, self.slices[at].thickness_mm or 0
            )
            if intervals[at] > GAP_RATIO * usual:
                widest = max(widest, float(intervals[at]))
        return widest

    def read(self, wanted: set[int]) -> dict[int, NDArray[Any]]:
        """The wanted slices in HU. Each has its own rescale, applied once."""
        found = {}
        by_file = sorted(wanted, key=lambda number: self.slices[number].file)
        for file, numbers in groupby(by_file, key=lambda number: self.slices[number].file):
            try:
                dataset = pydicom.dcmread(file, force=True)
                if "TransferSyntaxUID" not in dataset.file_meta:
                    dataset.file_meta.TransferSyntaxUID = ImplicitVRLittleEndian
                for number in numbers:
                    each = self.slices[number]
                    stored = pixel_array(dataset, index=each.frame).astype(np.float32)
                    found[number] = stored * each.slope + each.intercept
            except Exception as error:  # Each decoder has its own errors.
                raise InputError(
                    f"the pixels of {file.name}, of {self.name}, are damaged. Export it again."
                ) from error
        return found

    def facts(self) -> dict[str, Any]:
        """What the paper's Tables V and VI count, where the header has it."""
        middle = self.slices[len(self.slices) // 2]
        header = middle.header
        age = re.fullmatch(r"(\d+)Y?", str(header.get("PatientAge", "")))
        charge = _number(header, "XRayTubeCurrent") * _number(header, "ExposureTime") / 1000
        return {
            "thickness_mm": middle.thickness_mm,
            "dose_mas": _number(header, "Exposure") or charge or None,
            "contrast": "yes" if header.get("ContrastBolusAgent") else "not recorded",
            "age": int(age[1]) if age else None,
            "sex": {"M": "male", "F": "female"}.get(str(header.get("PatientSex"))),
        }


def open_dicom(path: Path, series: str = "") -> DicomScan:
    """`path` is a folder, of any depth, or a multi-frame file. `series` is a UID or a number."""
    files = files_under(path) if path.is_dir() else [path]
    volumes = _volumes(tuple((file, file.stat().st_ctime_ns) for file in files))
    if not volumes:
        raise InputError(f"{path} holds no readable DICOM CT slice. Export the series again.")
    named = [
        each for each in volumes if series in ("", each[0].series_uid, _series_number(each[0]))
    ]
    named = [each for each in named if len(each) >= MIN_SLICES] or named
    if len(named) != 1:
        problem = f"has no series {series}" if not named else f"holds {len(named)} CT volumes"
        raise InputError(
            f"{path} {problem}. Put the UID or number of one in the column series: "
            f"{'; '.join(map(_describe, volumes[:10]))}."
        )
    return _without_repeats(DicomScan(path, named[0]))


def _without_repeats(scan: DicomScan) -> DicomScan:
    """A slice exported twice counts once. Different slices at one position cannot be one volume."""
    depths = np.array([each.origin_lps_mm for each in scan.slices]) @ _normal(scan.slices[0])
    repeats = {*(np.flatnonzero(np.diff(depths) < SAME_PLACE_MM) + 1).tolist()}
    for number in repeats:
        one, other = scan.read({number - 1, number}).values()
        if not np.array_equal(one, other):
            raise InputError(f"{scan.name} has several slices at one position. Export one phase.")
    return DicomScan(
        scan.folder, [each for number, each in enumerate(scan.slices) if number not in repeats]
    )


@lru_cache(maxsize=4)
def _volumes(files: tuple[tuple[Path, int], ...]) -> list[list[Slice]]:
    """Slices by series and plane. The files' change times keep the cache fresh."""
    # Keyed on the image's own id, so that a copy of a file counts once.
    unique = {(each.uid, each.origin_lps_mm): each for file, _ in files for each in ct_slices(file)}
    by_series: dict[str, list[list[Slice]]] = defaultdict(list)
    for each in unique.values():
        stacks = by_series[each.series_uid]
        alike = (stack for stack in stacks if _same_plane(stack[0], each))
        if stack := next(alike, None):
            stack.append(each)
        else:
            stacks.append([each])
    return [_in_order(stack) for stacks in by_series.values() for stack in stacks]


def _same_plane(one: Slice, other: Slice) -> bool:
    return all(abs(a - b) < PLANE_TOLERANCE for a, b in zip(one.plane, other.plane, strict=False))


def _in_order(stack: list[Slice]) -> list[Slice]:
    normal = _normal(stack[0])
    return sorted(stack, key=lambda each: float(normal @ each.origin_lps_mm))


def _normal(each: Slice) -> NDArray[np.float64]:
    return np.cross(each.plane[4:7], each.plane[7:10])


def _series_number(each: Slice) -> str:
    return str(each.header.get("SeriesNumber", ""))


def _describe(stack: list[Slice]) -> str:
    first = stack[0]
    details = [
        f"number {_series_number(first)}",
        str(first.header.get("SeriesDescription", "")),
        f"{len(stack)} slices",
    ]
    return f"{first.series_uid} ({', '.join(filter(None, details))})"


def _number(header: pydicom.Dataset, tag: str) -> float:
    try:
        return float(header.get(tag) or 0)
    except (TypeError, ValueError):
        return 0
