"""Scoring the runs of a comparison on one truth.

Where the truth comes from reports, another labeller, seed or threshold can give another.
"""

from collections import defaultdict
from dataclasses import replace

import pandas as pd

from nodule_pl.console import counted
from nodule_pl.runs.results import Run, Study
from nodule_pl.training.metrics import auc_summary


def on_shared_truth(study: Study) -> tuple[Study, list[str]]:
    """Without the test labels that any run lacks or has the other way, and a caution if any."""
    truths = defaultdict[int | None, list[pd.DataFrame]](list)
    for run in study.runs:
        truths[run.fold].append(run.truth)
    disputed = {
        fold: pd.concat(of_fold).groupby(level=0).nunique(dropna=False) > 1
        for fold, of_fold in truths.items()
    }
    if not (count := sum(int(cells.sum().sum()) for cells in disputed.values())):
        return study, []
    caution = (
        "The runs were tested against different labels, as when their labellers differ. All are "
        f"scored here on the labels that they share, without {counted(count, 'other')}, so an AUC "
        "may differ from the one that its run printed."
    )
    return Study([_rescored(run, disputed[run.fold]) for run in study.runs]), [caution]


def _rescored(run: Run, disputed: pd.DataFrame) -> Run:
    run = replace(run, disputed=disputed)
    patients = run.test_nodules["patient_id"]
    baselines = {
        name: auc_summary(baseline.scores, run.truth, patients)
        for name, baseline in run.baselines.items()
    }
    aucs = auc_summary(run.scores, run.truth, patients)
    return replace(run, metrics=run.metrics | aucs | {"baselines": baselines})
