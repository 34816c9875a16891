"""The one CT volume of a DICOM folder."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
import pydicom
from numpy.typing import NDArray
from pydicom.pixels import pixel_array
from pydicom.uid import ImplicitVRLittleEndian

from nodule_pl.console import counted
from nodule_pl.errors import InputError
from nodule_pl.scans.acquisitions import MIN_SLICES, Stack, split_acquisitions
from nodule_pl.scans.dicom_headers import Slice, ct_slices
from nodule_pl.scans.folders import files_under
from nodule_pl.scans.geometry import Geometry
from nodule_pl.scans.heading import AXIAL_FROM, Heading, filled, split, text_of
from nodule_pl.storage import explaining_damage

FILE_LIST = ".files"
MAX_VOLUMES_SHOWN = 20
PLANE_TOLERANCE = 0.002
SAME_PLACE_MM = 0.01
# An interval this many times its neighbours, and the slices' thickness, is a gap.
GAP_RATIO = 1.75
NEIGHBOURS = 4


@dataclass(frozen=True)
class DicomScan:
    """`slices` are in order along their normal.

    `part` counts from 1 where the series has several volumes. `disputed` are the places in
    `slices` for which the series has a second, different image.
    """

    folder: Path
    slices: list[Slice]
    part: int | None = None
    disputed: frozenset[int] = frozenset()
    _decoded: dict[int, NDArray[Any]] | None = field(default=None, compare=False, repr=False)

    @property
    def heading(self) -> Heading:
        return self.slices[0].heading

    @property
    def name(self) -> str:
        return f"the series {self.describe()} in {self.folder}"

    @property
    def files(self) -> list[Path]:
        return sorted({image.file for image in self.slices})

    @property
    def series(self) -> str:
        """What the column `series` should hold."""
        return self.heading.series + (f"#{self.part}" if self.part else "")

    def describe(self) -> str:
        """Its `series`, and what tells this volume from others."""
        header = self.slices[0].header
        details = {
            "number ": self.heading.number,
            "": self.heading.description,
            "date ": text_of(header, "StudyDate"),
            "accession ": self.heading.accession,
            "acquisition ": self.part and text_of(header, "AcquisitionNumber"),
            "kernel ": self.part and text_of(header, "ConvolutionKernel"),
        }
        known = [f"{what}{value}" for what, value in details.items() if value]
        return f"{self.series} ({', '.join([*known, counted(len(self.slices), 'slice')])})"

    @cached_property
    def geometry(self) -> Geometry:
        columns, rows, row_step, column_step, *cosines = self.slices[0].plane
        steps = np.reshape(cosines, (2, 3)).T * [column_step, row_step]
        origins = np.array([image.origin_lps_mm for image in self.slices])
        lone_step = self.slices[0].normal * (self.heading.thickness_mm or 1)
        return Geometry((int(columns), int(rows)), steps, origins, lone_step)

    def flaw_between(self, first: float, last: float) -> str:
        """What is wrong with the stack between those slice positions, if anything is."""
        if any(first - 1 < place < last + 1 for place in self.disputed):
            return "several slices at one position in the nodule. Export one phase."
        if gap_mm := self._widest_gap_mm(first, last):
            return f"a gap of {gap_mm:.1f} mm through the nodule. Export all its slices."
        return ""

    def _widest_gap_mm(self, first: float, last: float) -> float:
        """The widest gap between the slice positions `first` and `last`, or 0 if there is none."""
        intervals, widest = self.geometry.slice_intervals_mm(), 0.0
        for at in range(max(int(first), 0), min(int(np.ceil(last)), len(intervals))):
            near = np.delete(
                intervals[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS + 1], min(at, NEIGHBOURS)
            )
            usual = np.percentile(near, 75) if len(near) else np.inf
            if intervals[at] > GAP_RATIO * max(usual, self.slices[at].heading.thickness_mm):
                widest = max(widest, float(intervals[at]))
        return widest

    def remembering(self) -> "DicomScan":
        """The same scan, which decodes no slice twice for as long as it is kept."""
        return replace(self, _decoded={})

    def read(self, wanted: set[int]) -> dict[int, NDArray[Any]]:
        """The wanted slices in HU. Each has its own rescale, applied once."""
        stored = {} if self._decoded is None else self._decoded
        stored |= self._decode(wanted - stored.keys())
        return {
            number: stored[number].astype(np.float32) * image.slope + image.intercept
            for number, image in ((number, self.slices[number]) for number in wanted)
        }

    def _decode(self, wanted: set[int]) -> dict[int, NDArray[Any]]:
        found, name = {}, self.name
        by_file = sorted(wanted, key=lambda number: self.slices[number].file)
        for file, numbers in groupby(by_file, key=lambda number: self.slices[number].file):
            damaged = f"the pixels of {file.name}, of {name}, are damaged. Export it again."
            with explaining_damage(damaged):
                dataset = pydicom.dcmread(file, force=True)
                if "TransferSyntaxUID" not in dataset.file_meta:
                    dataset.file_meta.TransferSyntaxUID = ImplicitVRLittleEndian
                for number in numbers:
                    found[number] = pixel_array(dataset, index=self.slices[number].frame)
        return found

    def facts(self) -> dict[str, Any]:
        return self.slices[len(self.slices) // 2].facts()


def open_dicom(path: Path, series: str = "") -> DicomScan:
    """`path` is a folder, of any depth, a list of files, or a multi-frame file.

    `series` is a UID or a number, followed by `#2` for the second volume of that series.
    """
    if not (stacks := _stacks_in(dicom_files(path))):
        raise InputError(f"{path} holds no readable DICOM CT slice. Export the series again.")
    name, _, part = series.partition("#")
    named = [
        each for each in stacks if name in ("", each[0].heading.series, each[0].heading.number)
    ]
    volumes = [scan for scan in _volumes(path, named) if part in ("", str(scan.part))]
    if len(volumes) == 1:
        return volumes[0]
    problem = f"holds {len(volumes)} CT volumes" if volumes else f"has no series {series}"
    listed = [scan.describe() for scan in volumes or _volumes(path, stacks)]
    if hidden := listed[MAX_VOLUMES_SHOWN:]:
        listed[MAX_VOLUMES_SHOWN:] = [f"and {len(hidden)} more"]
    raise InputError(
        f"{path} {problem}. Put the UID or number of one, with any #, in the column series: "
        f"{'; '.join(listed)}."
    )


def dicom_files(path: Path) -> list[Path]:
    """Those that are there. A list has a path on each line, absolute or relative to itself."""
    if path.suffix != FILE_LIST or not path.is_file():
        return files_under(path) if path.is_dir() else [path]
    with explaining_damage(f"{path} is not text in UTF-8. Save it so."):
        listed = [path.parent / line for line in path.read_text("utf-8-sig").splitlines()]
    return [file for file in listed if file.is_file()]


def longest_volume(folder: Path, files: list[Path], series: str) -> DicomScan:
    """Of one series' files, and axial if any is, unless `series` says with # which is meant."""
    volumes = _volumes(folder, _stacks_in(files))
    if not (volumes := [scan for scan in volumes if "#" not in series or scan.series == series]):
        raise InputError(f"the series {series} in {folder} cannot be read. Export it again.")
    return max(volumes, key=lambda scan: (scan.heading.upright >= AXIAL_FROM, len(scan.slices)))


def _stacks_in(files: list[Path]) -> list[Stack]:
    return _stacks(tuple((file, file.stat().st_ctime_ns) for file in files))


@lru_cache(maxsize=4)
def _stacks(files: tuple[tuple[Path, int], ...]) -> list[Stack]:
    """In order of series and plane. The files' change times keep the cache fresh."""
    slices = [image for file, _ in files for image in ct_slices(file)]
    # Keyed on the image's own id, so that a copy counts once, and a whole one replaces a cut one.
    unique = {
        (image.heading.series, image.uid or image.file, image.origin_lps_mm): image
        for image in sorted(slices, key=lambda image: not image.is_truncated)
    }
    named = filled(unique.values(), "patient_id", attrgetter("series"))
    series = split(named, attrgetter("series", "patient_id"))
    stacks = [_in_order(stack) for images in series for stack in _by_plane(images)]
    return sorted(stacks, key=lambda stack: (stack[0].heading.series, stack[0].plane))


def _by_plane(images: list[Slice]) -> list[Stack]:
    stacks: list[Stack] = []
    for image in images:
        if stack := next((stack for stack in stacks if _share_a_plane(stack[0], image)), None):
            stack.append(image)
        else:
            stacks.append([image])
    return stacks


def _share_a_plane(image: Slice, other: Slice) -> bool:
    return all(abs(a - b) < PLANE_TOLERANCE for a, b in zip(image.plane, other.plane, strict=True))


def _in_order(stack: Stack) -> Stack:
    """By depth, and never by file name."""
    plane = min(image.plane for image in stack)  # Rounding may differ from slice to slice.
    alike = (replace(image, plane=plane) for image in stack)
    return sorted(alike, key=lambda image: (image.depth_mm, image.number or 0, image.uid))


def _volumes(folder: Path, stacks: list[Stack]) -> list[DicomScan]:
    """Reference images of a slice or two count only where there is nothing else."""
    stacks = [stack for stack in stacks if len(stack) >= MIN_SLICES] or stacks
    volumes = []
    for _, series in groupby(stacks, lambda stack: stack[0].heading.series):
        parts = [
            part
            for stack in series
            for part in split_acquisitions(_without_copies(DicomScan(folder, stack)))
        ]
        for number, part in enumerate(parts, start=1):
            volumes.append(_one_at_each_place(folder, part, number if len(parts) > 1 else None))
    return volumes


def _without_copies(scan: DicomScan) -> Stack:
    """A slice that was exported twice counts once."""
    kept: list[int] = []
    for places in _by_position(scan.slices):
        pixels = scan.read({*places}) if len(places) > 1 else {places[0]: np.empty(0)}
        kept += {pixels[place].tobytes(): place for place in reversed(places)}.values()
    return [scan.slices[place] for place in sorted(kept)]


def _one_at_each_place(folder: Path, stack: Stack, part: int | None) -> DicomScan:
    positions = _by_position(stack)
    disputed = frozenset(place for place, images in enumerate(positions) if len(images) > 1)
    return DicomScan(folder, [stack[images[0]] for images in positions], part, disputed)


def _by_position(stack: Stack) -> list[list[int]]:
    starts = np.flatnonzero(np.diff([image.depth_mm for image in stack]) >= SAME_PLACE_MM) + 1
    return [places.tolist() for places in np.split(np.arange(len(stack)), starts)]
