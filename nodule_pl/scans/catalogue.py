"""The exams that a path holds: one file or series, or any number in any layout."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
from pydicom.misc import is_dicom

from nodule_pl.errors import InputError
from nodule_pl.scans.dicom import FILE_LIST
from nodule_pl.scans.dicom_headers import ct_slices
from nodule_pl.scans.dicom_index import DicomIndex, open_index, paths_under
from nodule_pl.scans.exam import Exam, study_title, title_of
from nodule_pl.scans.image_files import image_stem
from nodule_pl.scans.series import Series
from nodule_pl.scans.series_choice import best_first
from nodule_pl.scans.volumes import open_scan
from nodule_pl.tables.names import FreeNames

# Slicer's segmentations, and the voxels of a volume that its .hdr stands for.
NOT_SCANS = (".seg.nrrd", ".img", ".img.gz")
# A folder may stand for a series if it holds no more than this many times the series' files.
# Otherwise every later run would read all their headers.
CROWDING = 3


@dataclass(frozen=True)
class Catalogue:
    """`unread` says why, of each path that may hold a study but gave no exam."""

    exams: list[Exam]
    unread: dict[Path, str]


def holds_scans(path: Path) -> bool:
    """As against a table."""
    if path.is_dir() or image_stem(path) or path.suffix == FILE_LIST:
        return True
    return path.is_file() and bool(is_dicom(path) or ct_slices(path))


def catalogues(places: Iterable[Path], cache_dir: Path) -> dict[Path, Catalogue]:
    """For each absolute path. Every exam of one catalogue has a title of its own."""
    places = sorted({*places})
    indexed = [p for p in places if p.is_dir() or (p.is_file() and len(ct_slices(p)) > 1)]
    with open_index(cache_dir) as index:
        index.refresh(indexed)
        found = {place: _under(place, index) for place in indexed}
    return {place: found.get(place) or _of_file(place) for place in places}


def legible(text: str) -> str:
    """A Japanese archive, unpacked on Linux, leaves names in which some bytes are not text."""
    return text.encode(errors="replace").decode()


def _under(place: Path, index: DicomIndex) -> Catalogue:
    slices = index.slices_under(place)
    # With no UID, nothing says that two series are one study's but their number and date.
    slices["study"] = slices["study"].mask(
        slices["study"] == "", slices["accession"] + " " + slices["date"]
    )
    exams = [_study(rows, index) for _, rows in slices.groupby(["study", "patient_id"])]
    exams += _image_files(place)
    titles = FreeNames()
    exams.sort(key=lambda exam: (exam.title, exam.image))
    return Catalogue([replace(exam, title=titles.take(legible(exam.title))) for exam in exams], {})


def _study(slices: pd.DataFrame, index: DicomIndex) -> Exam:
    series = [
        _series(stack, [*map(os.fsdecode, rows["path"].unique())], index)
        for _, rows in slices.groupby("series")
        for _, stack in rows.groupby(rows["nz"].abs().round(1))
    ]
    first, best = slices.iloc[0], best_first(series)
    digits = slices["date"].max().replace(".", "").replace("-", "")
    return Exam(
        Path(os.path.commonpath([each.image for each in series])),
        study_title(first["patient_id"], digits),
        first["study"],
        first["patient_id"],
        slices["accession"].max(),
        f"{digits[:4]}-{digits[4:6]}-{digits[6:8]}" if digits else "",
        tuple(best),
        tuple(each for each in series if each not in best),
    )


def _series(slices: pd.DataFrame, files: list[str], index: DicomIndex) -> Series:
    """A slice that was exported twice counts once."""
    image, depths_mm = Path(os.path.commonpath(files)), slices["depth_mm"]
    texts = slices[["description", "image_type", "body_part", "frame"]].max()
    return Series(
        image,
        slices["series"].iloc[0],
        slices["series_number"].max(),
        **texts,
        count=depths_mm.round(2).nunique(),
        length_mm=depths_mm.max() - depths_mm.min(),
        thickness_mm=slices["thickness_mm"].fillna(0).mean(),
        width_mm=slices["width_mm"].mean(),
        upright=abs(slices["nz"].iloc[0]),
        is_crowded=index.count_under(image) > CROWDING * len(files),
        names=tuple(sorted(file[len(str(image)) + 1 :] for file in files)),
        slices=slices[["number", "nx", "ny", "nz", "depth_mm"]].to_numpy(float),
    )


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
    except (InputError, PermissionError) as error:
        return Catalogue([], {file: str(error)})
    facts = scan.facts()
    uid, patient_id = facts.get("study_uid", ""), facts.get("dicom_patient_id", "")
    exam = Exam(file, title_of(scan), uid, patient_id, series=(Series.of_file(file),))
    return Catalogue([exam], {})


def _image_files(place: Path) -> list[Exam]:
    """Hidden ones are left out, such as the `._` file that macOS puts beside each."""
    files = [
        file
        for file in (Path(os.fsdecode(path)) for path in paths_under(place))
        if image_stem(file)
        and not (file.name.startswith(".") or file.name.lower().endswith(NOT_SCANS))
    ]
    shared = Path(os.path.commonpath([file.parent for file in files] or [place]))
    return [_image_file(file, shared) for file in files]


def _image_file(file: Path, shared: Path) -> Exam:
    """Named with the folders below the `shared` one, since each patient's may be ct.nii.gz."""
    title = "_".join([*file.parent.relative_to(shared).parts, image_stem(file)])
    return Exam(file, title, series=(Series.of_file(file),))
