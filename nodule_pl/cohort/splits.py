"""Dividing patients, never rows, between splits."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, nan

import pandas as pd

from nodule_pl.cohort.nodules import has_image_labels, scored_by_images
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
    """Exactly 70% train, 10% val and 20% test, for a table that will not grow, such as LIDC's."""
    everyone = nodules["patient_id"]
    candidates = in_stable_order(_to_hold_out(nodules, label_set)["patient_id"])
    count = round(min(HELD_OUT_SHARE * everyone.nunique(), MAX_SHARE_OF_LABELLED * len(candidates)))
    held_out = {
        patient: "val" if place % 3 == 2 else "test"
        for place, patient in enumerate(candidates[:count])
    }
    return everyone.map(lambda patient: held_out.get(patient, "train"))


def _to_hold_out(rows: pd.DataFrame, label_set: LabelSet) -> pd.DataFrame:
    """Those with image labels, if these are the truth. Otherwise all, as if none had any."""
    if scored_by_images(rows, label_set):
        return rows[has_image_labels(rows, label_set)]
    return rows.assign(**dict.fromkeys(label_set.class_names, nan))


def split_for_fold(rows: pd.DataFrame, label_set: LabelSet, number: int, count: int) -> pd.Series:
    """The splits of one fold, the same for every method and seed."""
    reserved = rows["seen_split"] == "test"
    dealt = _rarest_findings_first(_to_hold_out(rows[~reserved], label_set), label_set)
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
