from dataclasses import replace

import pandas as pd
import pytest

from nodule_pl.cohort.loading import load_cohort
from nodule_pl.cohort.splits import split_for_fold
from nodule_pl.errors import InputError
from nodule_pl.labels.lung import LUNG_NODULE


def rows_of(patients, **columns):
    """Two nodules for each patient."""
    ids = [f"p{number // 2}" for number in range(2 * patients)]
    unknown = dict.fromkeys(LUNG_NODULE.class_names, float("nan"))
    return pd.DataFrame(
        {"patient_id": ids, "seen_split": "", "report_id": "", **unknown, **columns}
    )


def folds_of(rows, count=5):
    return pd.concat([split_for_fold(rows, LUNG_NODULE, n, count) for n in range(count)], axis=1)


def test_each_patient_is_tested_once_and_whole_whatever_the_order_of_the_rows():
    rows = rows_of(53)
    folds = folds_of(rows)
    assert ((folds == "test").sum(axis=1) == 1).all()
    assert (folds.groupby(rows["patient_id"]).nunique() == 1).all(axis=None)
    assert (folds == "val").any().all()
    assert folds_of(rows.sample(frac=1, random_state=0)).sort_index().equals(folds)


def test_a_rare_class_is_shared_out_and_unlabelled_patients_only_train():
    rows = rows_of(100, solid=[1, 0] * 60 + [None] * 80, cavity=[1] * 10 + [0] * 110 + [None] * 80)
    folds = folds_of(rows)
    assert (folds[rows["cavity"] == 1] == "test").sum().tolist() == [2] * 5
    assert (folds[120:] == "train").all(axis=None)


def test_too_few_patients_are_refused():
    with pytest.raises(InputError, match="Use fewer folds"):
        folds_of(rows_of(6))


def test_no_held_out_patients_report_can_teach_a_folds_labeller(cohort_root, cache_dir):
    cohort = load_cohort(cohort_root, cache_dir)
    unlabelled = cohort.rows.assign(**dict.fromkeys(LUNG_NODULE.class_names, float("nan")))
    fold = replace(cohort, rows=unlabelled).in_fold(1, 3)
    assert fold.split("reserved").index.equals(cohort.split("test").index)
    held_out = {*fold.rows.loc[fold.rows["split"] != "train", "patient_id"]}
    assert held_out & {*cohort.trainable_reports()["patient_id"]}
    assert not held_out & {*fold.trainable_reports()["patient_id"]}


def test_one_rating_changes_no_fold_that_is_scored_against_reports():
    rated = rows_of(40, report_id="r", solid=[1] + [None] * 79)
    assert folds_of(rated).equals(folds_of(rows_of(40, report_id="r")))
