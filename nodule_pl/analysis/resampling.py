"""How much AUCs owe to which patients happened to be in the test set."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nodule_pl.runs.results import Run

Array = NDArray[np.float64]


def patient_resamples(patients: pd.Series, count: int) -> Array:
    """(count, nodules): how often each nodule is drawn when patients are, with replacement."""
    codes, distinct = pd.factorize(patients, sort=True)
    chances = np.full(len(distinct), 1 / len(distinct))
    draws = np.random.default_rng(0).multinomial(len(distinct), chances, size=count)
    return draws[:, codes].astype(float)


def weighted_auc(scores: Array, truth: Array, weights: Array) -> Array:
    """The AUC for each row of `weights`. NaN where a row has no positive or no negative."""
    positives, negatives = np.flatnonzero(truth == 1), np.flatnonzero(truth == 0)
    negatives = negatives[np.argsort(scores[negatives])]
    passed = np.pad(weights[:, negatives].cumsum(axis=1), [(0, 0), (1, 0)])
    below = np.searchsorted(scores[negatives], scores[positives], side="left")
    below_or_tied = np.searchsorted(scores[negatives], scores[positives], side="right")
    wins = (weights[:, positives] * (passed[:, below] + passed[:, below_or_tied]) / 2).sum(axis=1)
    with np.errstate(invalid="ignore"):
        return np.asarray(wins / (weights[:, positives].sum(axis=1) * passed[:, -1]))


def mean_aucs(runs: list[Run], classes: list[str], weights: Array) -> pd.DataFrame:
    """Each class's AUC under each row of `weights`, averaged over the runs."""

    def auc(run: Run, name: str) -> Array:
        return weighted_auc(run.scores[name].to_numpy(), run.truth[name].to_numpy(), weights)

    return pd.DataFrame(
        {name: np.mean([auc(run, name) for run in runs], axis=0) for name in classes}
    )
