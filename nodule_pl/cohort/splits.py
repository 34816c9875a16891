"""Dividing patients, never rows, between splits."""

from collections.abc import Iterable
from math import ceil

import pandas as pd

from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.storage import digest

SPLITS = ["train", "val", "test"]
HELD_OUT_SHARE = 0.3
# Where only some patients have image labels, the rest of them stay for training.
MAX_SHARE_OF_LABELLED = 0.5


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
