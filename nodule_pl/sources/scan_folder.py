"""The scans that a path holds: one file or series, or any number in any layout."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from pydicom.misc import is_dicom

from nodule_pl.detection.search import SERIES_TRIED, Source
from nodule_pl.errors import InputError
from nodule_pl.scans.dicom import FILE_LIST, DicomScan
from nodule_pl.scans.dicom_headers import ct_slices
from nodule_pl.scans.dicom_index import Archive, open_archive, paths_under
from nodule_pl.scans.image_files import files_of, image_stem
from nodule_pl.scans.series_choice import best_first
from nodule_pl.scans.titles import study_title, title_of
from nodule_pl.scans.volumes import open_scan
from nodule_pl.sources.pacs.joining import Study, studies_of
from nodule_pl.tables.names import FreeNames

# Slicer's segmentations, and the voxels of a volume that its .hdr stands for.
NOT_SCANS = (".seg.nrrd", ".img", ".img.gz")


@dataclass(frozen=True)
class Subject:
    """A study or a file. Its `sources` are best first, and may be none."""

    title: str
    image: Path
    patient_id: str
    sources: list[Source]
    is_dicom: bool


def holds_scans(path: Path) -> bool:
    """As against a table."""
    if path.is_dir() or image_stem(path) or path.suffix == FILE_LIST:
        return True
    return path.is_file() and bool(is_dicom(path) or ct_slices(path))


def subjects_in(place: Path, cache_dir: Path, workers: int) -> list[Subject]:
    place = Path(os.path.abspath(place))  # noqa: PTH100
    if not place.exists():
        raise InputError(f"There is no scan at {place}. Check the path.")
    if place.is_file() and len(ct_slices(place)) < 2:
        subjects = [_one_file(place)]
    else:
        subjects = _all_under(place, cache_dir, workers)
    titles = FreeNames()
    return [
        replace(subject, title=titles.take(legible(subject.title)))
        for subject in sorted(subjects, key=lambda subject: (subject.title, subject.image))
    ]


def legible(text: str) -> str:
    """A Japanese archive, unpacked on Linux, leaves names in which some bytes are not text."""
    return text.encode(errors="replace").decode()


def _all_under(place: Path, cache_dir: Path, workers: int) -> list[Subject]:
    with open_archive(cache_dir) as archive:
        archive.refresh([place], workers)
        studies = studies_of(archive.series_under(place))
        subjects = [_study(study, archive, place) for study in studies]
    if files := _image_files(place):
        shared = Path(os.path.commonpath([file.parent for file in files]))
        subjects += [_image_file(file, shared) for file in files]
    if not subjects:
        raise InputError(
            f"{place} holds no DICOM CT, and no NIfTI, NRRD or MetaImage file. "
            "Unpack any archive, or name a table of nodules."
        )
    return subjects


def _one_file(file: Path) -> Subject:
    """A volume, or a list of DICOM files."""
    if image_stem(file):
        return _image_file(file, file.parent)
    if is_dicom(file) and not ct_slices(file):
        raise InputError(f"{file} is DICOM, but no CT image. Name the folder of the scan.")
    scan = open_scan(file)
    patient_id = scan.facts().get("dicom_patient_id", "")
    sources = [Source(file, tuple(scan.files))]
    return Subject(title_of(scan), file, patient_id, sources, isinstance(scan, DicomScan))


def _study(study: Study, archive: Archive, place: Path) -> Subject:
    files = {series: archive.files_of(series, place) for series in study.series}
    sources = [
        Source(Path(os.path.commonpath(files[series])), tuple(files[series]), series.uid)
        for series in best_first(study.series)[:SERIES_TRIED]
    ]
    folder = Path(os.path.commonpath([file for listed in files.values() for file in listed]))
    title = study_title(study.patient_id, study.date)
    return Subject(title, folder, study.patient_id, sources, is_dicom=True)


def _image_files(place: Path) -> list[Path]:
    """Hidden ones are left out, such as the `._` file that macOS puts beside each."""
    files = (Path(os.fsdecode(path)) for path in paths_under(place))
    return [
        file
        for file in files
        if image_stem(file)
        and not (file.name.startswith(".") or file.name.lower().endswith(NOT_SCANS))
    ]


def _image_file(file: Path, shared: Path) -> Subject:
    """Named with the folders below the `shared` one, since each patient's may be ct.nii.gz."""
    title = "_".join([*file.parent.relative_to(shared).parts, image_stem(file)])
    return Subject(title, file, "", [Source(file, tuple(files_of(file)))], is_dicom=False)
