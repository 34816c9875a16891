import shutil

import pytest
import SimpleITK as sitk
from hypothesis import given
from hypothesis import strategies as st

from nodule_pl.cohort.identity import patient_key, same_patient
from nodule_pl.cohort.loading import load_cohort
from nodule_pl.errors import InputError
from nodule_pl.tables.format import TableFormat
from tests.helpers import (
    ball,
    drop_columns,
    editing,
    keep_rows,
    write_ball_series,
    write_image,
    write_nodules,
)

# In the synthetic cohort, nodule 13 is a labelled training nodule and nodule 19 a test nodule.
TRAIN, TEST = 13, 19
PLACE = ["x_lps", "y_lps", "z_lps", "diameter_mm", "location"]
SPELLINGS = [("Sato-01", "SATO-01"), ("AB12", "ＡＢ１２"), ("00712", "712"), ("712", "712.0")]
SPELLINGS += [("山田 花", "山田　花"), ("A-1", "A−1"), ("P-0003", "p3"), ("'0777", "777")]
SPELLINGS += [("12-3456-7", "1,234,567"), ("P_002", "P-002")]


def load(root, **options):
    return load_cohort(root, root.parent / "cache", TableFormat(**options))


COPIES = {
    "scan.nii": lambda image: image,
    "flipped.nrrd": lambda image: sitk.DICOMOrient(image, "RAI"),
    "float.mha": lambda image: sitk.Cast(image, sitk.sitkFloat32),
    "cropped.nii.gz": lambda image: image[2:-3, 1:-2, 1:],
}


@pytest.mark.parametrize("name", COPIES)
def test_one_scan_in_two_splits_is_refused_however_it_was_saved(own_cohort, name):
    with editing(own_cohort / "nodules.csv") as nodules:
        image = sitk.ReadImage(own_cohort / nodules.loc[TEST, "image"])
        sitk.WriteImage(COPIES[name](image), own_cohort / name)
        nodules.loc[TRAIN, ["image", *PLACE]] = [name, *nodules.loc[TEST, PLACE]]
    with pytest.raises(
        InputError, match=r"rows 15, 21: the patients .*13' and .*19' have the same"
    ):
        load(own_cohort)


def test_two_nodules_far_apart_in_two_exports_of_a_scan_are_one_patients(tmp_path):
    hu = ball((121, 41, 41))
    write_image(tmp_path / "a.nii", hu)
    write_image(tmp_path / "b.nrrd", hu[::-1].copy())
    place = {"x_lps": 20, "y_lps": 20, "z_lps": 5}
    rows = [{"image": "a.nii", "split": "train"}, {"image": "b.nrrd", "split": "test"}]
    with pytest.raises(InputError, match="have the same scan"):
        load(write_nodules(tmp_path, *(row | place for row in rows)))


@pytest.mark.parametrize(
    "copy",
    [
        lambda image: image[9:-4, 5:-11, :-7],
        lambda image: sitk.DICOMOrient(image, "SLA"),
        lambda image: sitk.Cast(image, sitk.sitkFloat32)[3:] * 1.002 + 4,
    ],
    ids=["cropped", "permuted", "rounded otherwise"],
)
@pytest.mark.parametrize("other_z", [21, 110])
def test_a_copy_is_found_wherever_its_nodule_was_marked(tmp_path, copy, other_z):
    write_image(tmp_path / "a.nii", ball((131, 111, 111)))
    sitk.WriteImage(copy(sitk.ReadImage(tmp_path / "a.nii")), tmp_path / "b.mha")
    first = {"image": tmp_path / "a.nii", "split": "test", "x_lps": 40, "y_lps": 40, "z_lps": 20}
    second = first | {"image": tmp_path / "b.mha", "split": "train", "x_lps": 41, "z_lps": other_z}
    with pytest.raises(InputError, match="have the same scan"):
        load(write_nodules(tmp_path, first, second))
    main = load(write_nodules(tmp_path / "main", first))
    with pytest.raises(InputError, match="lie in val or test scans"):
        main.with_extra(load(write_nodules(tmp_path / "extra", second | {"patient_id": "q"})))


def test_short_ids_keep_their_separators(own_cohort):
    with editing(own_cohort / "nodules.csv") as nodules:
        nodules.loc[[TRAIN, TEST], "patient_id"] = ["1-23", "12-3"]
    assert load(own_cohort).nodules["patient_id"].is_unique


def test_a_copy_of_a_test_patients_report_is_held_out_too(own_cohort):
    with editing(own_cohort / "reports.csv") as reports:
        reports.loc[[100, 101], "text"] = "右上葉に充実性結節があります。" * 3
        reports.loc[100, "patient_id"] = "synthetic-patient-00019"
    assert reports.loc[101, "report_id"] not in load(own_cohort).trainable_reports().index


def test_the_automatic_split_keeps_patients_who_share_a_scan_together(own_cohort):
    keep_rows(own_cohort / "nodules.csv", "report_id == ''")
    drop_columns(own_cohort / "nodules.csv", ["split"])
    with editing(own_cohort / "nodules.csv") as nodules:
        nodules.loc[17:33, ["image", *PLACE]] = nodules.loc[:16, ["image", *PLACE]].to_numpy()
    splits = load(own_cohort).nodules.groupby("image")["split"]
    assert splits.nunique().max() == 1
    assert {*splits.first()} == {"train", "val", "test"}


@pytest.mark.parametrize(("one", "other"), SPELLINGS)
def test_a_test_patients_report_is_held_out_however_the_id_is_spelled(own_cohort, one, other):
    with editing(own_cohort / "nodules.csv") as nodules:
        nodules.loc[TEST, "patient_id"] = one
    with editing(own_cohort / "reports.csv") as reports:
        reports.loc[100, "patient_id"] = other
    assert reports.loc[100, "report_id"] not in load(own_cohort).trainable_reports().index


def test_two_spellings_in_two_splits_are_both_shown(own_cohort):
    with editing(own_cohort / "nodules.csv") as nodules:
        nodules.loc[[TRAIN, TEST], "patient_id"] = ["007", "7"]
    with pytest.raises(InputError, match="rows 15, 21: the ids '007' and '7' differ only"):
        load(own_cohort)


@given(st.integers(1, 10**9), st.integers(1, 10**9), st.integers(0, 3), st.booleans())
def test_numbers_are_one_patient_only_if_they_are_equal(one, other, zeros, wide):
    def written(number):
        digits = "0" * zeros + str(number)
        return "".join(chr(ord("０") + int(digit)) for digit in digits) if wide else digits

    assert patient_key(written(one)) == patient_key(str(one))
    assert (patient_key(written(one)) == patient_key(str(other))) == (one == other)


@pytest.mark.parametrize("spoilt", ["1.23E+11", "4e+15", "#N/A", "#REF!", "####", "NaN"])
@pytest.mark.parametrize(("table", "row"), [("nodules", TEST), ("reports", 100)])
def test_an_id_that_a_spreadsheet_spoilt_is_refused(own_cohort, table, row, spoilt):
    with editing(own_cohort / f"{table}.csv") as rows:
        rows.loc[row, "patient_id"] = spoilt
    with pytest.raises(InputError, match=f"{table}.csv, row {row + 2}: patient_id"):
        load(own_cohort)


def test_an_extra_cohort_may_not_hold_a_test_scan_under_another_name(tmp_path):
    folder = write_ball_series(tmp_path / "ct", SeriesNumber=2)
    main = write_nodules(tmp_path / "main", {"image": folder, "split": "test"})
    extra = write_nodules(tmp_path / "extra", {"image": folder, "series": 2, "patient_id": "other"})
    with pytest.raises(InputError, match="lie in val or test scans"):
        load(main).with_extra(load(extra))


def test_an_extra_cohort_may_not_hold_other_data_of_a_test_patient(cohort_root, tmp_path):
    main, patient = load(cohort_root), "SYNTHETIC-patient-00019"
    row = {"image": write_ball_series(tmp_path / "ct")}
    with pytest.raises(InputError, match=r"1 nodules of .* are of val or test patients"):
        main.with_extra(load(write_nodules(tmp_path / "extra", row | {"patient_id": patient})))
    extra = write_nodules(tmp_path / "extra", row)
    (extra / "reports.csv").write_text(f"report_id,patient_id,text\nr,{patient},結節\n")
    with pytest.raises(InputError, match=r"1 reports of .* are of val or test patients"):
        main.with_extra(load(extra))


def dicom_cohort(folder, in_table, in_headers):
    rows = [
        {"patient_id": ours, "image": write_ball_series(folder / str(n), seed=n, PatientID=theirs)}
        for n, (ours, theirs) in enumerate(zip(in_table, in_headers, strict=True))
    ]
    return write_nodules(folder, *rows)


@pytest.mark.parametrize("in_headers", ["ABC", "pqr", "zzz", ["ANON", "ANON", "p"], ["", "", "c"]])
def test_headers_that_agree_or_were_anonymised_are_no_fault(tmp_path, in_headers):
    assert load(dicom_cohort(tmp_path, "abc", in_headers)).nodules["patient_id"].nunique() == 3


@pytest.mark.parametrize(
    ("in_table", "in_headers", "message"),
    [
        ("abc", "abz", "row 4: the DICOM's PatientID is 'z', which is not this row's"),
        ("abcd", "abdc", "row 4: the DICOM's PatientID is 'd'"),
        ("abc", "ppr", "rows 2, 3: the DICOM's PatientID is 'p', as it is for another patient"),
        ("aac", "pqr", "row 2: the DICOM's PatientID is 'p', and another for other scans"),
    ],
)
def test_a_header_that_contradicts_its_row_is_a_fault(tmp_path, in_table, in_headers, message):
    with pytest.raises(InputError, match=message):
        load(dicom_cohort(tmp_path, in_table, in_headers))
    assert len(load(tmp_path, dicom_ids=False).nodules) == len(in_table)


def test_a_location_on_the_other_side_is_a_fault(tmp_path):
    left = {"image": write_ball_series(tmp_path / "ct", x=70), "x_lps": 70, "patient_id": "p"}
    write_nodules(tmp_path, left | {"location": "左S6"}, left | {"location": "RUL"}, left)
    with pytest.raises(InputError, match=r"csv, row 3: location names the right side"):
        load(tmp_path)


def test_the_side_of_a_whole_chest_is_taken_from_the_body_and_not_the_origin(tmp_path):
    hu = ball((21, 41, 301), diameter=0)
    hu[:, :3], hu[:, :, 50:91] = 40, ball()
    write_image(tmp_path / "chest.nii", hu)
    row = {"image": "chest.nii", "x_lps": 70, "y_lps": 20, "z_lps": 10, "patient_id": "p"}
    write_nodules(tmp_path, row | {"location": "右上葉"}, row | {"location": "左上葉"})
    with pytest.raises(InputError, match=r"csv, row 3: location names the left side"):
        load(tmp_path)


def test_only_the_series_itself_identifies_a_dicom_image(tmp_path):
    folder = write_ball_series(tmp_path / "ct", SeriesNumber=2)
    before = load(write_nodules(tmp_path, {"image": "ct"})).fingerprint
    (folder / ".DS_Store").write_bytes(b"\0\0\0\1Bud1")
    shutil.copy(next(folder.glob("1.2.3-*")), folder / "copy")
    write_ball_series(folder, seed=1, uid="1.2.4", SeriesNumber=3)
    assert load(write_nodules(tmp_path, {"image": "ct", "series": 2})).fingerprint == before
    assert load(write_nodules(tmp_path, {"image": "ct", "series": 3})).fingerprint != before


@pytest.mark.parametrize("name", ["a.mhd", "a.nhdr"])
def test_a_data_file_of_any_name_is_part_of_its_image(tmp_path, name):
    write_image(header := tmp_path / name, ball())
    data = (tmp_path / "a.raw").rename(tmp_path / "voxels 1.bin")
    header.write_text(header.read_text().replace("a.raw", data.name))
    write_nodules(tmp_path, {"image": name, "x_lps": 20, "y_lps": 20, "z_lps": 10})
    before = load(tmp_path).fingerprint
    data.write_bytes(ball(seed=1).tobytes())
    assert load(tmp_path).fingerprint != before


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        *((*pair, True) for pair in SPELLINGS),
        ("123-4567", "1234567", True),
        ("123-4567", "００１２３ー４５６７", True),
        ("123-4567", "00-123 4567", True),
        ("A-1234567", "A123-4567", True),
        ("1-023", "1-23", True),
        ("123-4567", "12-34567", False),
        ("A123.4567", "A12.34567", False),
        ("1-23", "12-3", False),
        ("1234567", "1234568", False),
    ],
)
def test_ids_with_separators_in_different_places_are_two_patients(first, second, same):
    assert same_patient(first, second) == same_patient(second, first) == same


def test_such_ids_are_told_apart_in_headers_and_in_reports(tmp_path):
    alike = ["123-4567", "12-34567", "c", "d"]
    with pytest.raises(InputError, match="row 2: the DICOM's PatientID is '12-34567', which"):
        load(dicom_cohort(tmp_path, alike, ["12-34567", "1234567", "c", "d"]))
    with pytest.raises(InputError, match="rows 2, 3: the DICOM's PatientID is 'p', as it is for"):
        load(dicom_cohort(tmp_path, alike, "pprs"))
    load(dicom_cohort(tmp_path, alike, "pqrs"))
    with editing(tmp_path / "nodules.csv") as nodules:
        nodules.loc[0, "report_id"] = "r"
    (tmp_path / "reports.csv").write_text("report_id,patient_id,text\nr,12-34567,a nodule\n")
    with pytest.raises(InputError, match="row 2: the nodule is of patient '123-4567'"):
        load(tmp_path)
