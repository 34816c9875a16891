"""Which split each patient of a cohort is in.

`nodules.csv` has the first word, and `splits.csv` the second. Any other patient is drawn by their
id, so that new patients, labels and decisions move nobody.
"""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.identity import SCAN_COLUMNS, patient_key, unified_ids
from nodule_pl.cohort.nodules import SPLIT_SPELLINGS, scored_by_images
from nodule_pl.cohort.review.reviewed import Reviewed
from nodule_pl.cohort.review.unplaced import UNPLACED_STEM
from nodule_pl.cohort.splits import HELD_OUT_SHARE, split_by_patient
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.storage import digest
from nodule_pl.tables.columns import Columns
from nodule_pl.tables.format import AS_FOUND
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import EmptyTableError, find_table, read_table

SPLITS_FILE = "splits.csv"
TEST_SHARE, VAL_SHARE = 0.2, 0.1
# Fewer patients than this, each drawn alone, could well leave `val` or `test` empty.
SMALL_COHORT = 50


def divide_patients(reviewed: Reviewed, label_set: LabelSet) -> pd.DataFrame:
    """The `patient_id` and `split` of every row, be it added or rejected in review.

    Where the nodules have been surveyed, patients who share a scan stay together.
    """
    table, root = reviewed.table, reviewed.root
    rows = _with_rejected(reviewed)
    patients = rows["patient_id"].map(unified_ids(rows))
    if (table["split"] != "").any():
        of_patient = table["split"].groupby(patients).last()
        splits = table["split"].reindex(rows.index).fillna(patients.map(of_patient)).fillna("train")
    elif (listed := listed_splits(root)) is None and root and find_table(root, UNPLACED_STEM):
        splits = patients.map(_as_release_0_4_divided(reviewed, rows, patients, label_set))
    else:
        splits = _automatic(reviewed, rows["patient_id"].map(patient_key), patients, listed)
    return rows[["patient_id"]].assign(split=splits)


def drawn_split(key: str) -> str:
    """70% train, 10% val and 20% test, by the `patient_key` alone."""
    draw = _draw(key)
    return "test" if draw < TEST_SHARE else "val" if draw < HELD_OUT_SHARE else "train"


def listed_splits(root: Path | None) -> pd.DataFrame | None:
    """The `patient_id` and `split` of each row of the folder's `splits.csv`, if it has one."""
    if root is None or (path := find_table(root, Path(SPLITS_FILE).stem)) is None:
        return None
    try:
        table = read_table(path, ["patient_id", "split"], AS_FOUND)
    except EmptyTableError:
        return pd.DataFrame(columns=["patient_id", "split"], dtype=str)
    columns = Columns(table, path, Problems())
    patients, splits = columns.patients(required=True), columns.choices("split", SPLIT_SPELLINGS)
    columns.text("split", required=True)
    columns.complain(
        splits.groupby(patients.map(patient_key)).transform("nunique") > 1,
        "one patient is in several splits. Keep one of the rows.",
    )
    columns.problems.raise_if_any()
    return pd.DataFrame({"patient_id": patients, "split": splits})


def _with_rejected(reviewed: Reviewed) -> pd.DataFrame:
    table, nodules = reviewed.table, reviewed.nodules
    rejected = table.loc[table.index.difference(nodules.index), ["patient_id"]]
    rows = pd.concat([nodules.filter(["patient_id", *SCAN_COLUMNS]), rejected])
    rows = rows.reindex(columns=["patient_id", *SCAN_COLUMNS])
    marks = [own if isinstance(own, frozenset) else frozenset() for own in rows["seen_scan"]]
    return rows.assign(seen_scan=marks)


def _automatic(
    reviewed: Reviewed, keys: pd.Series, patients: pd.Series, listed: pd.DataFrame | None
) -> pd.Series:
    split_of = {key: drawn_split(key) for key in keys.unique()}
    if listed is None and len(written := {*keys[reviewed.table.index]}) < SMALL_COHORT:
        split_of |= _in_exact_shares(written)
    split_of |= _when_rated(reviewed, keys)
    recorded = {}
    if listed is not None:
        recorded = dict(zip(listed["patient_id"].map(patient_key), listed["split"], strict=True))
    # A patient with several ids goes by one that is recorded, or else by the lowest.
    in_order = sorted(zip(~keys.isin(recorded), keys, patients, strict=True), reverse=True)
    key_of = {patient: key for _, key, patient in in_order}
    return patients.map(key_of).map(split_of | recorded)


def _draw(key: str) -> float:
    """From 0 to 1. A plainly spelt id draws the place by which release 0.4 held patients out."""
    return _share_of(digest(0, key.replace("<", "").replace(">", "")))


def _share_of(hexadecimal: str) -> float:
    return int(hexadecimal[:8], 16) / 2**32


def _in_exact_shares(keys: Collection[str]) -> dict[str, str]:
    """`test` has a patient if there are two, and `val` if there are three."""
    tested = max(round(TEST_SHARE * len(keys)), len(keys) >= 2)
    validated = max(round(VAL_SHARE * len(keys)), len(keys) >= 3)
    splits = ["test"] * tested + ["val"] * validated + ["train"] * len(keys)
    return dict(zip(sorted(keys, key=lambda key: (_draw(key), key)), splits, strict=False))


def _when_rated(reviewed: Reviewed, patients: pd.Series) -> dict[str, str]:
    """A patient stays in the split that they were first rated in, so no rating is wasted."""
    return {patients[row]: split for row, split in reversed(reviewed.rated_in.items())}


def _as_release_0_4_divided(
    reviewed: Reviewed, rows: pd.DataFrame, patients: pd.Series, label_set: LabelSet
) -> dict[str, str]:
    """For a cohort that release 0.4 imported, until an import records this in `splits.csv`."""
    table = reviewed.table
    spelt = table["patient_id"].map(unified_ids(rows.loc[table.index]))
    splits = split_by_patient(table.assign(patient_id=spelt), label_set)
    split_of = dict(zip(patients[table.index], splits, strict=True))
    split_of |= _when_rated(reviewed, patients)
    by_images = scored_by_images(table, label_set)
    for added in {*patients} - {*split_of}:
        draw = _share_of(digest("added", added))
        held_out = "val" if draw < VAL_SHARE else "test"
        split_of[added] = "train" if by_images or draw >= HELD_OUT_SHARE else held_out
    return split_of
