"""Fitting a run's baselines, and testing them."""

from typing import Any

import pandas as pd

from nodule_pl.image.baselines import baseline_scores
from nodule_pl.image.patch_file import read_features
from nodule_pl.runs.job import Job
from nodule_pl.tables.writing import write_table
from nodule_pl.training.metrics import auc_summary
from nodule_pl.training.targets import Targets


def run_baselines(
    job: Job, nodules: pd.DataFrame, targets: Targets, truth: pd.DataFrame
) -> dict[str, Any]:
    """Write the test scores to the run's folder, and return their AUCs. `nodules` have patches."""
    files = nodules.loc[targets.values.index.union(truth.index), "patch_file"]
    features = pd.DataFrame([*map(read_features, files)], files.index)
    scores = baseline_scores(features, targets, truth.index, job.settings.baselines, seed=job.seed)
    write_table(job.folder.baselines, pd.concat(scores, names=["baseline"]).reset_index())
    patients = job.cohort.nodules["patient_id"]
    summaries = {name: auc_summary(score, truth, patients) for name, score in scores.items()}
    return {
        name: {key: value for key, value in summary.items() if key != "test_counts"}
        for name, summary in summaries.items()
    }
