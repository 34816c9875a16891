"""From labelled reports to the paragraphs that a classifier trains and validates on."""

from math import ceil

import pandas as pd

from nodule_pl.console import track
from nodule_pl.errors import InputError
from nodule_pl.text.reading.grammar import Grammar
from nodule_pl.text.reading.report import read_report
from nodule_pl.text.settings import TextSettings

MAX_REPEATS = 30
# With fewer patients of the user's own, each correction is worth more in training.
MIN_OWN_PATIENTS_TO_VALIDATE = 50


def training_set(
    own: pd.DataFrame, builtin: pd.DataFrame, settings: TextSettings, grammar: Grammar
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`train` and `val`, split by patient, with a `sentences` column.

    The user's own reports are repeated up to `own_share` of `train`, so that a few corrections
    are not drowned by the built-in text.
    """
    share = settings.validation_share
    own, builtin = (_with_paragraphs(reports, grammar) for reports in (own, builtin))
    validates = builtin.empty or own["patient_id"].nunique() >= MIN_OWN_PATIENTS_TO_VALIDATE
    own_train, own_val = split_off(own, share * validates)
    builtin_train, builtin_val = split_off(builtin, share)
    wanted = len(builtin_train) * settings.own_share / (1 - settings.own_share)
    repeats = min(max(round(wanted / max(len(own_train), 1)), 1), MAX_REPEATS)
    train = pd.concat([builtin_train, *[own_train] * repeats], ignore_index=True)
    if train.empty:
        raise InputError(
            f"There are {len(own)} labelled reports that no nodule points to, too few to train "
            "on. Label more reports, or raise text.builtin_reports."
        )
    return train, pd.concat([builtin_val, own_val], ignore_index=True)


def _with_paragraphs(reports: pd.DataFrame, grammar: Grammar) -> pd.DataFrame:
    paragraphs = []
    for text in track(reports["text"], "Finding the nodules", len(reports)):
        report = read_report(text, grammar)
        main = report.lesions[0].paragraph().values() if report.lesions else report.sentences
        paragraphs.append([*main])
    return reports.assign(sentences=pd.Series(paragraphs, reports.index, object))


def split_off(reports: pd.DataFrame, share: float) -> tuple[pd.DataFrame, pd.DataFrame]:
    from nodule_pl.cohort.splits import in_stable_order  # It brings the scans' libraries.

    patients = in_stable_order(reports["patient_id"])
    held_out = reports["patient_id"].isin(patients[: ceil(share * len(patients))])
    return reports[~held_out], reports[held_out]
