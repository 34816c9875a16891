"""Dividing patients, never rows, between splits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import ceil

import pandas as pd

from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.errors import InputError
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.storage import digest

SPLITS = ["train", "val", "test"]
HELD_OUT_SHARE = 0.3
# Where only some patients have image labels, the rest of them stay for training.
MAX_SHARE_OF_LABELLED = 0.5
# In cross-validation, the patients that the table itself keeps for a final test.
RESERVED = "reserved"
# In an evaluation, the patients that are not scored.
UNUSED = "unused"
# One in this many of the patients outside a fold chooses its epoch and calibrates its model.
VAL_EVERY = 5


@dataclass(frozen=True)
class Fold:
    """`whole` is the fingerprint of the cohort before it was divided."""

    number: int
    count: int
    whole: str


def in_stable_order(patients: Iterable[str], *, salt: int = 0) -> list[str]:
    """Shuffle distinct patients in a way that does not depend on the order of the rows."""
    return sorted(set(patients), key=lambda patient: digest(salt, patient))


def split_by_patient(nodules: pd.DataFrame, label_set: LabelSet) -> pd.Series:
    """70% train, 10% val, 20% test, the same for every seed.

    Held-out patients come from those with image labels, if there are any, so that they can be
    scored against them.
    """
    everyone = nodules["patient_id"]
    labelled = everyone[has_image_labels(nodules, label_set)]
    candidates = in_stable_order(labelled if len(labelled) else everyone)
    count = round(min(HELD_OUT_SHARE * everyone.nunique(), MAX_SHARE_OF_LABELLED * len(candidates)))
    held_out = {
        patient: "val" if place % 3 == 2 else "test"
        for place, patient in enumerate(candidates[:count])
    }
    return everyone.map(lambda patient: held_out.get(patient, "train"))


def splits_after_review(
    table: pd.DataFrame, patients: pd.Series, rated_in: Mapping[int, str], label_set: LabelSet
) -> pd.Series:
    """The split of each row of `patients`, which are those of `table` and any that review added.

    Only `table` is divided, as it was written, so that no decision moves a patient. Nor does an
    edit move one who has been rated, unless the table names the splits.
    """
    is_automatic = (table["split"] == "").all()
    splits = split_by_patient(table, label_set) if is_automatic else table["split"]
    split_of = dict(zip(patients[table.index], splits, strict=True))
    if is_automatic:
        split_of |= {patients[row]: split for row, split in reversed([*rated_in.items()])}
    draws = is_automatic and not has_image_labels(table, label_set).any()
    for patient in {*patients} - {*split_of}:
        split_of[patient] = _drawn_alone(patient) if draws else "train"
    of_patient = patients.map(split_of)
    return of_patient if is_automatic else splits.reindex(patients.index).fillna(of_patient)


def _drawn_alone(patient: str) -> str:
    """In the usual shares, and whoever else is added."""
    draw = int(digest("added", patient)[:8], 16) / 16**8
    if draw >= HELD_OUT_SHARE:
        return "train"
    return "val" if draw < HELD_OUT_SHARE / 3 else "test"


def split_for_fold(rows: pd.DataFrame, label_set: LabelSet, number: int, count: int) -> pd.Series:
    """The splits of one fold, the same for every method and seed.

    As in `split_by_patient`, only patients with image labels are held out, if there are any.
    """
    reserved = rows["seen_split"] == "test"
    dealt = _rarest_findings_first(rows[~reserved], label_set)
    if len(dealt) < 2 * count:
        raise InputError(
            f"data.folds={count} needs {2 * count} patients that can be scored, outside the test "
            f"split, and there are {len(dealt)}. Use fewer folds, or add patients."
        )
    tested = dict.fromkeys(dealt[number::count], "test")
    others = [patient for patient in dealt if patient not in tested]
    held_out = tested | dict.fromkeys(others[number % VAL_EVERY :: VAL_EVERY], "val")
    splits = rows["patient_id"].map(lambda patient: held_out.get(patient, "train"))
    return splits.mask(reserved, RESERVED)


def _rarest_findings_first(rows: pd.DataFrame, label_set: LabelSet) -> list[str]:
    """Patients in an order that, dealt out in turn, gives each fold its share of a rare class."""
    if (labelled := has_image_labels(rows, label_set)).any():
        rows = rows[labelled]
    has = (rows[label_set.class_names] == 1).groupby(rows["patient_id"]).any()
    findings = has[has.sum().sort_values(kind="stable").index].T.to_dict("list")
    return sorted(in_stable_order(has.index), key=findings.__getitem__, reverse=True)


def fraction_of_patients(
    nodules: pd.DataFrame, fraction: float, label_set: LabelSet, *, seed: int
) -> pd.DataFrame:
    """The nodules of that share of the patients with image labels, and of the others.

    For one seed, a smaller share lies within a larger one.
    """
    patients = nodules["patient_id"]
    labelled = patients.isin(patients[has_image_labels(nodules, label_set)])
    kept = []
    for kind in (patients[labelled], patients[~labelled]):
        kept += in_stable_order(kind, salt=seed + 1)[: ceil(round(fraction * kind.nunique(), 9))]
    return nodules[patients.isin(kept)]
