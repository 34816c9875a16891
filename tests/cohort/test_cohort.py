import subprocess
import sys

import pandas as pd
import pytest
import SimpleITK as sitk

from nodule_pl.cohort.loading import load_cohort
from nodule_pl.errors import InputError
from nodule_pl.labels.lung import IMAGE_CLASSES, REPORT_LABELS
from tests.helpers import editing, keep_rows

# In the synthetic cohort, nodule 0 is a paired training nodule and nodule 19 a test nodule.
TEST_PATIENT = "synthetic-patient-00019"


def load(root):
    return load_cohort(root, root.parent / "cache")


@pytest.mark.parametrize(
    ("table", "index", "column", "value", "message"),
    [
        ("nodules", 13, "patient_id", TEST_PATIENT, "rows 15, 21: patient .* train and test"),
        ("nodules", 1, "nodule_id", "synthetic-00000", "rows 2, 3: nodule_id .* duplicate"),
        ("nodules", 1, "nodule_id", "", "row 3: nodule_id is empty"),
        ("nodules", 2, "image", "gone.nii", "row 4: the image .*gone.nii does not exist"),
        ("nodules", 2, "image", "reports.csv", "row 4: .* cannot be read"),
        ("nodules", 3, "report_id", "lost", "row 5: report_id 'lost' is not in reports.csv"),
        ("nodules", 3, "patient_id", "other", "row 5: the nodule is of patient 'other'"),
        ("nodules", 14, "solid", "2", "row 16: solid '2' is not 1 or 0"),
        ("nodules", 5, "z_lps", "900", "row 7: the centre is outside"),
        ("nodules", 5, "x_lps", "inf", "row 7: x_lps 'inf' is not a number"),
        ("nodules", 6, "diameter_mm", "0", "row 8: diameter_mm is outside"),
        ("nodules", 7, "split", "holdout", "row 9: split 'holdout' is not one of"),
        ("nodules", 7, "split", "", "row 9: split is empty"),
        ("reports", 1, "report_id", "synthetic-00000-report", "rows 2, 3: report_id .* duplicate"),
        ("reports", 0, "smooth", "maybe", "row 2: smooth 'maybe' is not 1 or 0"),
        ("reports", 0, "smooth", "", "row 2: some of the 16 labels are empty"),
        pytest.param("reports", 0, "text", "影" * 20_001, "row 2: the text is longer", id="long"),
    ],
)
def test_a_fault_is_refused_with_its_rows(own_cohort, table, index, column, value, message):
    with editing(own_cohort / f"{table}.csv") as rows:
        rows.loc[index, column] = value
    with pytest.raises(InputError, match=f"{table}.csv, {message}"):
        load(own_cohort)


def test_all_faults_are_named_at_once(own_cohort):
    with editing(own_cohort / "nodules.csv") as nodules:
        nodules.loc[0, "image"] = "gone.nii"
    with editing(own_cohort / "reports.csv") as reports:
        reports.loc[4, "solid"] = "x"
    with pytest.raises(InputError, match=r"(?s)nodules.csv, row 2.*reports.csv, row 6"):
        load(own_cohort)


def test_other_spellings_of_the_same_values_give_the_same_cohort(cohort_root, own_cohort):
    with editing(own_cohort / "nodules.csv") as nodules:
        nodules[IMAGE_CLASSES] = nodules[IMAGE_CLASSES].replace({"1": "TRUE", "0": "０.0"})
        nodules["split"] = nodules["split"].str.upper()
        nodules["image"] = nodules["image"].str.replace("/", "\\")
        nodules["diameter_mm"] = nodules["diameter_mm"].str.replace(".", ",")
    nodules[::-1].to_csv(own_cohort / "nodules.csv", index=False, sep=";")
    assert load(own_cohort).fingerprint == load(cohort_root).fingerprint


def test_the_fingerprint_follows_an_image_that_changes_in_place(own_cohort):
    before = load(own_cohort).fingerprint
    file = str(own_cohort / "images" / "synthetic-00000.nii")
    sitk.WriteImage(sitk.ReadImage(file) + 1, file)
    assert load(own_cohort).fingerprint != before


def test_held_out_patients_and_unreviewed_rows_are_not_trained_on(own_cohort):
    with editing(own_cohort / "reports.csv") as reports:
        held_out, unreviewed, kept = reports["report_id"].iloc[-3:]
        reports.loc[reports["report_id"] == held_out, "patient_id"] = TEST_PATIENT
        reports["reviewed"] = (reports["report_id"] != unreviewed).astype(int)
    cohort = load(own_cohort)
    corpus, labelled = cohort.trainable_reports().index, cohort.labelled_training_reports().index
    assert [held_out in corpus, unreviewed in corpus] == [False, True]
    assert [name in labelled for name in (held_out, unreviewed, kept)] == [False, False, True]
    assert cohort.reports.loc[unreviewed, REPORT_LABELS].isna().all()
    assert not labelled.isin(cohort.nodules["report_id"]).any()


def test_reading_a_cohort_does_not_import_torch():
    code = "import sys, nodule_pl.cohort.loading, nodule_pl.cli.main; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_report_with_no_patient_takes_its_nodules_or_is_refused(cohort_root, own_cohort):
    with editing(own_cohort / "reports.csv") as reports:
        reports.loc[0, "patient_id"] = ""
    assert load(own_cohort).fingerprint == load(cohort_root).fingerprint
    with editing(own_cohort / "reports.csv") as reports:
        reports.loc[100, "patient_id"] = ""
    with pytest.raises(InputError, match="row 102: there is no patient_id"):
        load(own_cohort)


def test_a_workbook_cohort_equals_the_csv_one(cohort_root, own_cohort):
    for stem in ("nodules", "reports"):
        pd.read_csv(own_cohort / f"{stem}.csv").to_excel(
            own_cohort / f"{stem.title()}.xlsx", index=False
        )
    with pytest.raises(InputError, match=r"holds both Nodules\.xlsx and nodules\.csv"):
        load(own_cohort)
    for file in own_cohort.glob("*.csv"):
        file.unlink()
    assert load(own_cohort).fingerprint == load(cohort_root).fingerprint


def test_an_extra_cohort_only_trains_and_may_not_hold_test_scans(cohort_root, own_cohort):
    main, extra = load(cohort_root), load(own_cohort)
    with pytest.raises(InputError, match=r"20 nodules of .* lie in val or test scans"):
        main.with_extra(extra)
    keep_rows(own_cohort / "nodules.csv", "split == 'train'")
    joined = main.with_extra(load(own_cohort))
    assert joined.split("test").index.equals(main.split("test").index)
    assert (
        joined.nodules.loc["cohort/synthetic-00000", "report_id"] == "cohort/synthetic-00000-report"
    )
    assert (len(joined.split("train")), joined.reports.index.is_unique) == (160, True)


def test_headers_are_read_again_only_when_a_file_changes(own_cohort, monkeypatch):
    expected = load(own_cohort).fingerprint
    with monkeypatch.context() as no_reading:
        no_reading.delattr("nodule_pl.scans.volumes.open_scan")
        assert load(own_cohort).fingerprint == expected
    image = sitk.ReadImage(file := own_cohort / "images" / "synthetic-00000.nii")
    image.SetOrigin((500, 500, 500))
    sitk.WriteImage(image, file)
    with pytest.raises(InputError, match="row 2: the centre is outside"):
        load(own_cohort)
