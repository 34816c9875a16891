"""How much AUCs owe to which patients happened to be in the test set."""

from itertools import pairwise
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from nodule_pl.runs.results import Run

Array = NDArray[np.float64]
# Counts, whose sums are exact in single precision. Each nodule's lie together in memory.
Weights = NDArray[np.float32]
SIDES: list[Literal["left", "right"]] = ["left", "right"]


def patient_resamples(patients: pd.Series, count: int) -> Weights:
    """(count, nodules): how often each nodule is drawn when patients are, with replacement."""
    codes, distinct = pd.factorize(patients, sort=True)
    probabilities = np.full(len(distinct), 1 / len(distinct))
    draws = np.random.default_rng(0).multinomial(len(distinct), probabilities, size=count)
    return np.asfortranarray(draws.astype(np.float32)[:, codes])


def weighted_auc(scores: Array, truth: Array, weights: Weights) -> Array:
    """The AUC for each row of `weights`. NaN where a row has no positive or no negative."""
    positives, negatives = np.flatnonzero(truth == 1), np.flatnonzero(truth == 0)
    if len(positives) > len(negatives):  # The same AUC, and most of the work is for each positive.
        scores, positives, negatives = -scores, negatives, positives
    positives = positives[np.argsort(scores[positives])]
    # Half of a negative counts from the first positive that ties it, and half from the next above.
    firsts = [np.searchsorted(scores[positives], scores[negatives], side) for side in SIDES]
    halves = csr_array(
        (np.full(2 * len(negatives), 0.5, np.float32), (np.ravel(firsts), np.tile(negatives, 2))),
        shape=(len(positives) + 1, len(scores)),
    )
    passed, drawn = halves @ weights.T, weights.T[positives]
    for before, row in pairwise(passed):  # Several times as quick as `cumsum` down the columns.
        row += before
    wins = np.einsum("pr,pr->r", drawn, passed[:-1], dtype=float)
    with np.errstate(invalid="ignore"):
        return np.asarray(wins / (drawn.sum(axis=0).astype(float) * passed[-1]))


def mean_aucs(runs: list[Run], classes: list[str], weights: Weights) -> pd.DataFrame:
    """Each class's AUC under each row of `weights`, averaged over the runs."""

    def auc(run: Run, name: str) -> Array:
        return weighted_auc(run.scores[name].to_numpy(), run.truth[name].to_numpy(), weights)

    return pd.DataFrame(
        {name: np.mean([auc(run, name) for run in runs], axis=0) for name in classes}
    )
