"""The exams that a path holds: one file or series, or any number in any layout."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from pydicom.misc import is_dicom

from nodule_pl.errors import InputError
from nodule_pl.scans.acquisitions import MIN_SLICES
from nodule_pl.scans.dicom import FILE_LIST, DicomScan
from nodule_pl.scans.dicom_headers import ct_slices
from nodule_pl.scans.dicom_index import index_files
from nodule_pl.scans.exam import Exam, study_title, title_of
from nodule_pl.scans.file_groups import FileGroup
from nodule_pl.scans.file_kinds import Kind, kind_by_name
from nodule_pl.scans.folders import shared_path
from nodule_pl.scans.heading import AXIAL_FROM, Heading, filled, split
from nodule_pl.scans.image_files import image_stem
from nodule_pl.scans.series import Series
from nodule_pl.scans.series_choice import best_first
from nodule_pl.scans.unreadable import find_unreadable
from nodule_pl.scans.volumes import open_scan
from nodule_pl.tables.names import FreeNames

# A folder may stand for a series if it holds no more than this many times the series' files.
# Otherwise every later run would read all their headers.
CROWDING = 3


@dataclass(frozen=True)
class Catalogue:
    """`unread` says why, of each path that may hold a study but gave no exam.

    Each reason is whole sentences, which name the path.
    """

    exams: list[Exam]
    unread: dict[Path, str]


def holds_scans(path: Path) -> bool:
    """As against a table."""
    if path.is_dir() or _is_opened_whole(path) or kind_by_name(path.name) is Kind.ARCHIVE:
        return True
    return path.is_file() and bool(is_dicom(path) or ct_slices(path))


def catalogues(places: Iterable[Path], cache_dir: Path) -> dict[Path, Catalogue]:
    """For each absolute path. Every exam of one catalogue has a title of its own."""
    places = sorted({*places})
    indexed = [*filter(_is_indexed, places)]
    groups = index_files(indexed, cache_dir)
    found = {place: _of_groups(place, groups[place]) for place in indexed}
    return {place: found.get(place) or _of_file(place) for place in places}


def legible(text: str) -> str:
    """A Japanese archive, unpacked on Linux, leaves names in which some bytes are not text."""
    return text.encode(errors="replace").decode()


def _is_opened_whole(file: Path) -> bool:
    return bool(image_stem(file)) or file.suffix == FILE_LIST


def _is_indexed(place: Path) -> bool:
    with suppress(OSError):  # Opening it will say what is wrong.
        return place.is_dir() or (place.is_file() and not _is_opened_whole(place))
    return False


def _of_groups(place: Path, groups: list[FileGroup]) -> Catalogue | None:
    """`None` for a file that holds no volume, of which opening it says more."""
    slices = [group for group in groups if group.kind is Kind.SLICE]
    file_counts = _file_counts(groups)
    studies = [_study(study, file_counts) for study in _studies(slices)]
    faults, unread = find_unreadable(place, groups, studies)
    if sum(map(len, slices)) < 2 and not unread and not place.is_dir():
        return None
    exams = [replace(exam, faults=tuple(map(legible, faults.get(exam, ())))) for exam in studies]
    exams += _image_files(groups)
    exams.sort(key=lambda exam: (exam.title, exam.image, exam.uid))
    titles = FreeNames()
    return Catalogue(
        [replace(exam, title=titles.take(legible(exam.title))) for exam in exams],
        {path: legible(reason) for path, reason in sorted(unread.items())},
    )


def _studies(groups: list[FileGroup]) -> list[list[FileGroup]]:
    """Two patients' slices are never one study, whatever their UIDs say."""
    for field in ("patient_id", "accession", "date"):
        groups = filled(groups, field, lambda heading: (heading.study, heading.series))
    groups = filled(groups, "patient_id", lambda heading: heading.study or heading)
    # With no UID, nothing says that two series are one study's but their number and date.
    return split(groups, lambda heading: (_study_uid(heading), heading.patient_id))


def _study_uid(heading: Heading) -> str:
    return heading.study or f"{heading.accession} {heading.date.replace('-', '')}"


def _commonest(groups: list[FileGroup], field: str) -> str:
    """The value that most images have, of those that have one."""
    counts = Counter[str]()
    for group in groups:
        counts[getattr(group.heading, field)] += len(group)
    return max(counts, key=lambda value: (bool(value), counts[value], value))


def _study(groups: list[FileGroup], file_counts: Counter[Path]) -> Exam:
    series = [_series(each, file_counts) for each in split(groups, lambda heading: heading.series)]
    first, best, date = groups[0].heading, best_first(series), _commonest(groups, "date")
    return Exam(
        shared_path(each.image for each in series),
        study_title(first.patient_id, date),
        _study_uid(first),
        first.patient_id,
        _commonest(groups, "accession"),
        date,
        tuple(best),
        tuple(sorted({*series} - {*best}, key=lambda each: each.uid)),
    )


def _series(groups: list[FileGroup], file_counts: Counter[Path]) -> Series:
    """A slice that was exported twice counts once."""
    sizes_bytes = defaultdict[Path, dict[str, int]](dict)
    for group in groups:
        sizes_bytes[group.folder] |= group.sizes_bytes
    file_count = sum(map(len, sizes_bytes.values()))
    image = shared_path(sizes_bytes) if file_count > 1 else groups[0].files[0]
    stack = _main_stack(groups)
    depths_mm = np.concatenate([group.depths_mm for group in stack])
    usual = max(stack, key=lambda group: (len(group), group.heading)).heading
    return Series(
        image,
        usual.series,
        number=_commonest(stack, "number"),
        description=_commonest(stack, "description"),
        image_type=_commonest(stack, "image_type"),
        body_part=_commonest(stack, "body_part"),
        frame=_commonest(stack, "frame"),
        count=len(np.unique(depths_mm.round(2))),
        length_mm=float(np.ptp(depths_mm)),
        thickness_mm=usual.thickness_mm,
        width_mm=usual.width_mm,
        upright=usual.upright,
        top_mm=float((depths_mm * np.sign(usual.normal[2])).max()),
        is_crowded=file_counts[image] > CROWDING * file_count,
        size_bytes=sum(sum(sizes.values()) for sizes in sizes_bytes.values()),
        groups=tuple(groups),
    )


def _main_stack(groups: list[FileGroup]) -> list[FileGroup]:
    """A series may hold reformats or a reference image beside its axial slices."""

    def rank(stack: list[FileGroup]) -> tuple[bool, int]:
        count = sum(map(len, stack))
        return stack[0].heading.upright >= AXIAL_FROM and count >= MIN_SLICES, count

    return max(split(groups, lambda heading: round(heading.upright, 1)), key=rank)


def _file_counts(groups: list[FileGroup]) -> Counter[Path]:
    """In each folder and below it."""
    counts = Counter[Path]()
    for group in groups:
        counts.update(dict.fromkeys([group.folder, *group.folder.parents], group.file_count))
    return counts


def _of_file(file: Path) -> Catalogue:
    """A volume, or a list of DICOM files."""
    try:
        if not file.exists():
            raise InputError(f"There is no scan at {file}, which does not exist. Check the path.")
        if image_stem(file):
            return Catalogue([_image_file(file, file.parent)], {})
        if is_dicom(file) and not ct_slices(file):
            raise InputError(f"{file} is DICOM, but no CT image. Name the folder of the scan.")
        scan = open_scan(file)
    except (InputError, OSError) as error:
        return Catalogue([], {file: legible(str(error))})
    said = scan.heading if isinstance(scan, DicomScan) else Heading()
    ids = said.study, said.patient_id, said.accession, said.date
    return Catalogue([Exam(file, title_of(scan), *ids, series=(Series.of_file(file),))], {})


def _image_files(groups: list[FileGroup]) -> list[Exam]:
    files = [file for group in groups if group.kind is Kind.VOLUME for file in group.files]
    shared = shared_path(file.parent for file in files) if files else Path()
    return [_image_file(file, shared) for file in files]


def _image_file(file: Path, shared: Path) -> Exam:
    """Named with the folders below the `shared` one, since each patient's may be ct.nii.gz."""
    title = "_".join([*file.parent.relative_to(shared).parts, image_stem(file)])
    return Exam(file, title, series=(Series.of_file(file),))
