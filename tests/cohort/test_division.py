import shutil

import pandas as pd
import pytest

from nodule_pl.cohort.division import SPLITS_FILE
from nodule_pl.cohort.loading import load_cohort, splits_to_record
from nodule_pl.cohort.review.decision_log import DecisionLog
from nodule_pl.cohort.review.decisions import Placing, Rating
from nodule_pl.errors import InputError
from nodule_pl.labels.lung import IMAGE_CLASSES, LUNG_NODULE
from tests.helpers import drop_columns, editing, keep_rows, write_nodules

ORIGIN = {"report_id": "", "lesion": "", "seen_at": (0, 0, 0), "by": "reader"}


def table_of(root, patients):
    """With no scans, which `splits_to_record` does not open."""
    return write_nodules(root, *({"image": "gone.nii", "patient_id": name} for name in patients))


def recorded(root, added=()):
    return splits_to_record(root, LUNG_NODULE, added).set_index("patient_id")["split"].to_dict()


def numbered(count):
    return [f"P{number:04}" for number in range(count)]


@pytest.fixture
def unsplit(own_cohort):
    drop_columns(own_cohort / "nodules.csv", ["split"])
    return own_cohort


@pytest.fixture
def splits_in(cache_dir):
    return lambda root: load_cohort(root, cache_dir).rows["split"].to_dict()


def test_added_patients_move_nobody(unsplit, splits_in):
    whole = splits_in(unsplit)
    keep_rows(unsplit / "nodules.csv", "index % 5 < 3")
    assert splits_in(unsplit).items() < whole.items()


def test_the_shares_are_70_10_20_however_the_ids_are_spelt(tmp_path):
    splits = recorded(table_of(tmp_path, numbered(3000)))
    shares = pd.Series(splits).value_counts(normalize=True).to_dict()
    assert shares == pytest.approx({"train": 0.7, "val": 0.1, "test": 0.2}, abs=0.02)
    respelt = recorded(table_of(tmp_path, [f"ｐ-{number}" for number in range(3000)]))
    assert [respelt[f"ｐ-{number}"] for number in range(3000)] == [*splits.values()]


@pytest.mark.parametrize("patients", [3, 12, 49, 100])
@pytest.mark.parametrize("imported_by_0_4", [False, True])
def test_image_labels_move_nobody(unsplit, splits_in, patients, imported_by_0_4):
    keep_rows(unsplit / "nodules.csv", "report_id != ''")
    keep_rows(unsplit / "nodules.csv", f"index < {patients}")
    drop_columns(unsplit / "nodules.csv", IMAGE_CLASSES)
    if imported_by_0_4:
        (unsplit / "nodules.unplaced.csv").write_text("report_id,lesion,image\n")
    before = splits_in(unsplit)
    assert imported_by_0_4 or {*before.values()} == {"train", "val", "test"}
    for labelled in (1, patients):
        with editing(unsplit / "nodules.csv") as nodules:
            nodules.loc[: labelled - 1, "cavity"] = "1"
        assert splits_in(unsplit) == before


def test_a_listed_patient_has_the_listed_split_and_any_other_is_drawn(unsplit, cache_dir):
    drawn = load_cohort(unsplit, cache_dir).rows[:6]
    keep_rows(unsplit / "nodules.csv", "index < 6")
    first = drawn["patient_id"].iloc[0]
    other = "val" if drawn["split"].iloc[0] != "val" else "test"
    (unsplit / SPLITS_FILE).write_text(f"patient_id,split\n{first.upper()},{other}\n")
    cohort = load_cohort(unsplit, cache_dir)
    assert cohort.rows["split"].tolist() == [other, *drawn["split"][1:]]
    assert cohort.split_automatically


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,holdout", "row 2: split 'holdout'"),
        ("a,", "row 2: split is empty"),
        ("a,test\nA,val", "rows 2, 3: one patient is in several"),
    ],
)
def test_a_fault_in_the_list_is_refused(tmp_path, rows, message):
    (table_of(tmp_path, "ab") / SPLITS_FILE).write_text(f"patient_id,split\n{rows}\n")
    with pytest.raises(InputError, match=f"splits.csv, {message}"):
        recorded(tmp_path)


def test_monthly_imports_record_what_one_import_does(tmp_path):
    patients, root = numbered(60), tmp_path / "monthly"
    for month in range(12):
        table = splits_to_record(root, LUNG_NODULE, patients[5 * month : 5 * month + 7])
        table.to_csv(table_of(root, patients[: 5 * month + 2]) / SPLITS_FILE, index=False)
    assert recorded(root) == recorded(tmp_path / "new", patients)


def test_an_import_records_the_splits_that_a_cohort_has(own_cohort, cache_dir, tmp_path):
    small = shutil.copytree(own_cohort, tmp_path / "small")
    keep_rows(small / "nodules.csv", "index < 9")
    drop_columns(small / "nodules.csv", ["split"])
    for root in (own_cohort, small):
        rows = load_cohort(root, cache_dir).rows
        splits = recorded(root, [*rows["patient_id"].str.upper(), "new"])
        assert splits.pop("new")
        assert splits == dict(zip(rows["patient_id"], rows["split"], strict=True))


def imported_by_0_4(root):
    """Twenty patients, of whom one is rejected and one rated, and ten more placed in review."""
    table_of(root, numbered(20))
    (root / "nodules.unplaced.csv").write_text("report_id,lesion,image\n")
    log, scan = DecisionLog(root), {"image": "gone.nii", "series": ""}
    log.add(Placing(**ORIGIN, **scan, nodule_id="0", patient_id="P0000", verdict="not found"))
    log.add(Rating(**ORIGIN, nodule_id="1", split="val", in_table={}, classes={"solid": "present"}))
    for name in numbered(30)[20:]:
        lesion = {"nodule_id": name, "patient_id": name, "report_id": name, "seen_at": None}
        place = {"verdict": "placed", "centre_lps_mm": (0, 0, 0), "diameter_mm": 9}
        log.add(Placing(**ORIGIN | lesion, **scan, **place))
    return root


def test_a_cohort_that_release_0_4_imported_keeps_its_division(tmp_path):
    splits = recorded(imported_by_0_4(tmp_path))
    held_out = {name: split for name, split in splits.items() if split != "train"}
    assert len(splits) == 30
    # From the code of that release.
    assert held_out == {
        "P0001": "val",
        "P0004": "test",
        "P0005": "test",
        "P0010": "val",
        "P0015": "test",
        "P0016": "test",
        "P0018": "val",
        "P0020": "val",
        "P0024": "val",
    }
