import gzip
import os
import shutil
import sqlite3
import struct
import zipfile
from pathlib import Path

import numpy as np
import pydicom
import pytest
from pydicom.datadict import dictionary_VR
from pydicom.tag import Tag
from pydicom.uid import RawDataStorage, SecondaryCaptureImageStorage

from experiments.dicom_writer import write_series
from nodule_pl.errors import InputError
from nodule_pl.scans import dicom_index
from nodule_pl.scans.catalogue import catalogues
from nodule_pl.scans.volumes import open_scan

RANDOM = np.random.default_rng(0)


def series(folder, uid="1.1", step=5, count=9, study="1", **tags):
    names = {"StudyInstanceUID": f"2.{study}", "PatientID": f"P{study}", "StudyDate": "20240105"}
    origins = np.outer(np.arange(count), [0, 0, step])
    hu = np.zeros((count, 8, 8))
    return write_series(folder, hu, origins, spacing=(40, 40), uid=uid, **names | tags)


def edit(files, **tags):
    """A value of `None` removes the tag."""
    for file in files:
        dataset = pydicom.dcmread(file)
        for tag, value in tags.items():
            delattr(dataset, tag) if value is None else setattr(dataset, tag, value)
        dataset.save_as(file)


@pytest.fixture
def export(tmp_path):
    series(tmp_path / "export" / "P1" / "thick")
    return tmp_path / "export"


@pytest.fixture
def catalogue(export):
    return lambda place=export: catalogues([place], export.parent / "cache")[place]


def break_link(file):
    file.unlink()
    file.symlink_to("nowhere")


DAMAGE = {
    "empty": lambda file: file.write_bytes(b""),
    "zeros": lambda file: file.write_bytes(bytes(900)),
    "garbage": lambda file: file.write_bytes(RANDOM.bytes(900)),
    "garbage after the mark": lambda file: file.write_bytes(
        file.read_bytes()[:132] + RANDOM.bytes(900)
    ),
    "cut in the header": lambda file: file.write_bytes(file.read_bytes()[:400]),
    "cut in the pixels": lambda file: file.write_bytes(file.read_bytes()[:-20]),
    "no positions": lambda file: edit([file], ImagePositionPatient=None),
    "empty positions": lambda file: edit([file], ImagePositionPatient=""),
    "no spacing": lambda file: edit([file], PixelSpacing=[0, 0]),
    "no directions": lambda file: edit([file], ImageOrientationPatient=[0] * 6),
    "broken link": break_link,
    "compressed": lambda file: file.rename(f"{file}.gz").write_bytes(gzip.compress(b"slice")),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("count", [12, 40])
def test_unreadable_slices_are_one_fault_of_their_exam(export, catalogue, damage, count):
    series(export / "P2" / "thick", "1.3", study="2")
    for file in sorted(series(export / "P1" / "thin", "1.2", 1, 40).iterdir())[:count]:
        DAMAGE[damage](file)
    for found in (catalogue(), catalogue(), catalogue(export / "P1")):
        (fault,) = found.exams[0].faults
        assert f"{count} files in {export / 'P1' / 'thin'}" in fault
        assert not found.unread
        assert not any(exam.faults for exam in found.exams[1:])


@pytest.mark.parametrize("damage", [name for name in DAMAGE if name != "cut in the pixels"])
def test_a_study_that_gives_no_exam_is_listed_once(export, catalogue, damage):
    for file in [*series(export / "P2" / "thin", "1.2", study="2").iterdir()]:
        DAMAGE[damage](file)
    found = catalogue()
    assert [*found.unread] == [export / "P2" / "thin"]
    assert [exam.faults for exam in found.exams] == [()]


def test_a_file_cut_at_any_byte_is_noticed(export, catalogue):
    file = max((export / "P1" / "thick").iterdir())
    whole = file.read_bytes()
    for length in range(len(whole)):
        file.with_name(f"IM{length}").write_bytes(whole[:length])
    found = catalogue()
    (exam,) = found.exams
    assert sum(int(fault.split()[0]) for fault in exam.faults) == len(whole)
    assert not found.unread


def test_each_archive_and_each_broken_link_to_a_study_is_listed(export, catalogue):
    study = series(export.parent / "other", study="2")
    archives = [shutil.make_archive(export / "a", kind, study) for kind in ("zip", "tar", "xztar")]
    (export / "b.7Z").write_bytes(b"7z\xbc\xaf")
    shutil.copy(archives[0], export / "download")
    for name in ("march", "april"):
        (export / name).symlink_to("nowhere")
    assert {*catalogue().unread} == {*export.iterdir()} - {export / "P1"}
    assert "Unpack" in catalogue(export / "a.zip").unread[export / "a.zip"]


def test_what_cannot_be_opened_is_listed_and_tried_again(export, catalogue, monkeypatch):
    locked = series(export / "P2" / "thin", "1.2", study="2")
    file = min((export / "P1" / "thick").iterdir())

    def refusing(function):
        def call(path, *arguments, **options):
            if path in (locked, file):
                raise PermissionError(13, "Permission denied")
            return function(path, *arguments, **options)

        return call

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refusing(os.scandir))
        patch.setattr(Path, "open", refusing(Path.open))
        found = catalogue()
    assert [*found.unread] == [locked]
    assert f"{file} cannot be opened" in found.exams[0].faults[0]
    assert [exam.faults for exam in catalogue().exams] == [(), ()]


@pytest.mark.parametrize("where", ["P1/thick", "P1/more", "."])
def test_harmless_company_is_never_mentioned(export, catalogue, where):
    folder = export / where
    for number, modality in enumerate(["SR", "SEG", "RTSTRUCT", "PR", "MR", "PT", "CR"]):
        series(folder, f"3.{number}", Modality=modality)
    series(folder, "4.1", ImageType=["ORIGINAL", "PRIMARY", "LOCALIZER"])
    pictures = {
        "4.2": {"count": 1, "SeriesDescription": "Dose Report"},
        "4.3": {"ImageType": ["DERIVED", "SECONDARY", "SCREEN SAVE"]},
        "4.4": {"SOPClassUID": SecondaryCaptureImageStorage},
        "4.5": {"SOPClassUID": RawDataStorage, "Rows": None},
    }
    for uid, tags in pictures.items():
        series(folder, uid, **tags)
        edit(folder.glob(f"{uid}-*"), ImagePositionPatient=None)
    edit(folder.glob("4.5-*"), Rows=None)
    (folder / "DICOMDIR").write_bytes(bytes(128) + b"DICM")
    names = (
        "viewer.exe index.html IM0001.jpg README LOCKFILE .DS_Store ._IM0001 a.seg.nrrd a.csv.gz"
    )
    for name in names.split():
        (folder / name).write_bytes(b"")
    for name in ("viewer.zip", "reports.xlsx"):
        with zipfile.ZipFile(folder / name, "w") as archive:
            archive.writestr("viewer.dll", "code")
    found = catalogue()
    assert (found.unread, [exam.faults for exam in found.exams]) == ({}, [()])


def test_a_series_knows_its_files_and_their_size(export, catalogue):
    (found,) = catalogue().exams[0].series
    assert found.files == sorted((export / "P1" / "thick").iterdir())
    assert found.size_bytes == sum(len(file.read_bytes()) for file in found.files)


def test_links_are_followed_once_and_never_upwards(export, catalogue):
    series(export.parent / "private", "1.3", study="3")
    (export / "A").symlink_to(export / "P1")
    (export / "P1" / "up").symlink_to(export.parent)
    (export / "P2").mkdir()
    far = series(export.parent / "far", "1.2", study="2")
    for name in "ab":
        (export / "P2" / name).symlink_to(far)
    found = catalogue()
    assert [exam.image for exam in found.exams] == [export / "P1" / "thick", export / "P2" / "a"]
    assert len(open_scan(export / "P2").slices) == 9


def test_only_new_and_changed_files_are_read(export, catalogue, monkeypatch):
    first, read, ct_slices = catalogue(), [], dicom_index.ct_slices
    monkeypatch.setattr(dicom_index, "ct_slices", lambda file: read.append(file) or ct_slices(file))
    assert (catalogue(), read) == (first, [])
    gone, changed, *_ = sorted((folder := export / "P1" / "thick").iterdir())
    gone.unlink()
    edit([changed], SeriesDescription="Changed")
    series(folder, "1.2", study="2")
    for _ in range(2):
        assert [exam.series[0].count for exam in catalogue().exams] == [8, 9]
        assert sorted(read) == [changed, *sorted(folder.glob("1.2-*"))]


def test_an_index_that_is_damaged_anywhere_gives_the_same_catalogue(export, catalogue):
    for study in range(2, 12):
        series(export / f"P{study}", f"1.{study}", study=str(study))
    expected, (index,) = catalogue(), export.parent.glob("cache/*.sqlite")
    whole = index.read_bytes()
    for start in [*range(0, 100, 4), *range(100, len(whole), 256)]:
        noise = RANDOM.bytes(4 if start < 100 else 200)
        index.write_bytes(whole[:start] + noise + whole[start + len(noise) :])
        assert catalogue() == expected


def test_a_full_disk_is_one_line_and_loses_nothing(export, catalogue, monkeypatch):
    expected = catalogue()
    for study in range(2, 22):
        series(export / "new" / str(study), f"1.{study}", study=str(study))
    with monkeypatch.context() as patch:
        patch.setattr(dicom_index, "SCHEMA", dicom_index.SCHEMA + "PRAGMA max_page_count = 1;")
        with pytest.raises(InputError, match=r"disk is full.*Free some space"):
            catalogue()
    assert expected.exams[0] in catalogue().exams


def test_the_index_takes_no_sqlite_lock(export, catalogue):
    expected, (index,) = catalogue(), export.parent.glob("cache/*.sqlite")
    holder = sqlite3.connect(index)
    holder.execute("BEGIN EXCLUSIVE")
    assert catalogue() == expected
    holder.close()


def test_ids_that_some_files_lack_are_taken_from_the_rest(export, catalogue):
    thin = series(export / "P1" / "thin", "1.2", 1, 40, AccessionNumber="A1")
    edit(sorted(thin.iterdir())[:25], PatientID="", AccessionNumber="", StudyDate="")
    edit((export / "P1" / "thick").iterdir(), PatientID=None)
    (exam,) = catalogue().exams
    assert (exam.patient_id, exam.accession, exam.date) == ("P1", "A1", "2024-01-05")
    assert len(exam.series) == 2
    scan = exam.series[0].open()
    assert (len(scan.slices), scan.facts()["dicom_patient_id"]) == (40, "P1")


def test_two_patients_under_one_study_uid_are_two_exams(export, catalogue):
    series(export / "other", "1.2", PatientID="Q")
    assert [exam.patient_id for exam in catalogue().exams] == ["P1", "Q"]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("written", "expected"),
    [("2024.01.05", "2024-01-05")]
    + [(text, "") for text in ("00000000", "20241345", "2024", "UNKNOWN", "19000101")],
)
def test_a_study_date_is_a_date_or_empty(export, catalogue, written, expected):
    edit((export / "P1" / "thick").iterdir(), StudyDate=written)
    assert catalogue().exams[0].date == expected


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("text", "encoding", "declared"),
    [
        ("検査表12", "iso2022_jp", ["", "ISO 2022 IR 87"]),
        ("検査表12", "iso2022_jp", ""),
        ("検査表12", "cp932", ""),
        ("検査表12", "utf-8", "ISO_IR 100"),
        ("Schädel", "latin-1", ""),
    ],
)
def test_ids_are_read_whether_or_not_their_characters_are_declared(
    export, catalogue, text, encoding, declared
):
    raw = text.encode(encoding).ljust(16)
    for file in (export / "P1" / "thick").iterdir():
        edit([file], SpecificCharacterSet=declared, PatientID="x" * 16, AccessionNumber="x" * 16)
        file.write_bytes(file.read_bytes().replace(b"x" * 16, raw))
    (exam,) = catalogue().exams
    assert (exam.patient_id, exam.accession) == (text, text)
    assert exam.series[0].open().facts()["dicom_patient_id"] == text


def test_frames_are_numbered_on_through_the_files_of_an_enhanced_volume(export, catalogue):
    for offset in (0, 12):
        origins = np.outer(np.arange(offset, offset + 12), [0, 0, 2])
        tags = {"PatientID": "E", "ConcatenationFrameOffsetNumber": offset}
        write_series(
            export / "E" / str(offset), np.zeros((12, 8, 8)), origins, kind="enhanced", **tags
        )
    exam = catalogue().exams[0]
    assert [[plane.depth_mm for plane in exam.planes(None, n, "")] for n in (10, 22)] == [
        [18],
        [42],
    ]
    assert [image.number for image in exam.series[0].open().slices] == [*range(1, 25)]


def test_positions_that_are_all_zero_are_a_fault_but_bolus_tracking_is_not(export, catalogue):
    series(export / "P1" / "tracking", "1.2", step=0, count=12)
    assert not catalogue().exams[0].faults
    series(export / "P1" / "thin", "1.3", step=0, count=40)
    (fault,) = catalogue().exams[0].faults
    assert "40 files" in fault
    assert "positions" in fault


def test_a_whole_copy_of_a_truncated_slice_is_the_one_read(export, catalogue):
    for file in shutil.copytree(export / "P1" / "thick", export / "P1" / "z").iterdir():
        DAMAGE["cut in the pixels"](file)
    assert len(catalogue().exams[0].series[0].open().read({*range(9)})) == 9


def test_a_passing_fault_of_the_network_is_not_remembered(catalogue, monkeypatch):
    def failing(*_, **__):
        raise OSError(5, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(pydicom, "dcmread", failing)
        assert "cannot be opened" in str(catalogue().unread)
    assert (catalogue().unread, len(catalogue().exams)) == ({}, 1)


@pytest.mark.parametrize("uid", ["", "1.2.3"])
def test_two_series_whose_images_were_given_one_uid_are_both_read(export, uid):
    folder = series(export / "P1" / "thick", "1.2")
    edit(folder.iterdir(), SOPInstanceUID=uid)
    assert [len(open_scan(folder, name).slices) for name in ("1.1", "1.2")] == [9, 9]


def test_a_list_of_files_in_another_encoding_is_listed_with_a_remedy(export, catalogue):
    (listed := export / "scan.files").write_text("胸部/IM0001", "cp932")
    assert "UTF-8" in catalogue(listed).unread[listed]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("tag", ["PatientID", "StudyDate", "PatientSex", "Manufacturer"])
def test_a_damaged_value_that_places_no_slice_counts_as_empty(export, catalogue, tag):
    start = struct.pack("<HH", Tag(tag).group, Tag(tag).element)
    for file in (export / "P1" / "thick").iterdir():
        edit([file], PatientSex="M", Manufacturer="Maker")
        file.write_bytes(
            file.read_bytes().replace(start + dictionary_VR(tag).encode(), start + b"ZZ")
        )
    scan = catalogue().exams[0].series[0].open()
    assert "9 slices" in scan.name
    assert scan.facts()["sex"] == (None if tag == "PatientSex" else "male")


@pytest.mark.parametrize("where", ["thick", "coronal"])
def test_the_axial_volume_of_a_series_with_several_planes_opens_again_by_its_name(
    export, catalogue, where
):
    for number, file in enumerate(series(export.parent / "new", count=20).iterdir()):
        plane = {"ImageOrientationPatient": [1, 0, 0, 0, 0, -1], "SOPInstanceUID": f"7.{number}"}
        edit([file], ImagePositionPatient=[0, 5 * number, 0], **plane)
        (export / "P1" / where).mkdir(exist_ok=True)
        file.rename(export / "P1" / where / f"cor{number}")
    (found,) = catalogue().exams[0].series
    scan = found.open()
    assert (found.count, len(scan.slices)) == (9, 9)
    assert open_scan(found.image, scan.series).files == scan.files
