"""ROC curves, AUC, thresholds and the rates at them, with undefined values left undefined."""

from typing import Any

import numpy as np
import pandas as pd

from nodule_pl.labels.f1 import f1_scores
from nodule_pl.storage import plain
from nodule_pl.training import intervals
from nodule_pl.training.intervals import Estimate

SCORE_DECIMALS = 7
# ROC curves lie on one grid, so that they can be averaged and say nothing about any one nodule.
FALSE_POSITIVE_RATES = np.linspace(0, 1, 101)
THRESHOLD_CANDIDATES = sorted(np.arange(5, 100, 5) / 100, key=lambda value: abs(value - 0.5))
# For each rate, the cells of the confusion table that are right, and those that are wrong.
RATES = {
    "sensitivity": ("true_positives", "false_negatives"),
    "specificity": ("true_negatives", "false_positives"),
    "ppv": ("true_positives", "false_positives"),
    "npv": ("true_negatives", "false_negatives"),
}
RATE_TITLES = dict(zip(RATES, ["sensitivity", "specificity", "PPV", "NPV"], strict=True))
CONFUSION_TITLES = {
    "true_positives": "TP",
    "false_positives": "FP",
    "false_negatives": "FN",
    "true_negatives": "TN",
}


def true_positive_rates(scores: pd.Series, truth: pd.Series) -> intervals.Array:
    from sklearn.metrics import roc_curve

    known = truth.dropna()
    false_rates, true_rates, _ = roc_curve(known, scores[known.index])
    return np.asarray(np.interp(FALSE_POSITIVE_RATES, false_rates, true_rates))


def auc_table(scores: pd.DataFrame, truth: pd.DataFrame) -> pd.DataFrame:
    """Per class: `auc`, `positives` and `negatives`. Unknown (NaN) truth is left out.

    The AUC is NaN for a class with no scores, no positive or no negative.
    """
    import torch
    from torchmetrics.functional.classification import binary_auroc

    table = label_counts(truth).assign(auc=np.nan)
    for name in truth:
        known = truth[name].dropna()
        known_scores = scores.loc[known.index, name]
        if known.nunique() == 2 and known_scores.notna().all():
            # Ranks scaled into [0, 1] leave torchmetrics nothing to mistake for logits.
            ranks = torch.tensor(known_scores.rank(pct=True).to_numpy())
            table.loc[name, "auc"] = float(binary_auroc(ranks, torch.tensor(known.to_numpy(int))))
    return table


def can_be_scored(truth: pd.DataFrame) -> bool:
    """Whether any class has both a positive and a negative, as an AUC needs."""
    return bool((truth.nunique() == 2).any())


def auc_summary(
    scores: pd.DataFrame, truth: pd.DataFrame, patients: pd.Series | None = None
) -> dict[str, Any]:
    """The AUCs, their 95% intervals and their counts, as `metrics.json` holds them.

    `patients` has the patient of each row. Without it, each nodule is taken to be another's.
    """
    owners = _owners(truth, patients)
    aucs = {
        name: intervals.auc(scores.loc[truth.index, name], truth[name], owners) for name in truth
    }
    mean = intervals.mean_auc([*aucs.values()])
    return {
        "auc": {name: plain(auc.estimate.value) for name, auc in aucs.items()},
        "auc_interval": {name: _limits(auc.estimate) for name, auc in aucs.items()},
        "mean_auc": plain(mean.value),
        "mean_auc_interval": _limits(mean),
        "test_counts": label_counts(truth).to_dict("index"),
    }


def call_rates(
    calls: pd.DataFrame, truth: pd.DataFrame, patients: pd.Series | None = None
) -> dict[str, dict[str, Any]]:
    """For each class with calls: its `RATES`, their 95% intervals, and its confusion counts."""
    owners, summary = _owners(truth, patients), {}
    for name, called in calls.dropna(axis="columns", how="all").items():
        cells, rates = confusion(called, truth[name]), dict[str, Any]()
        for rate, estimate in rate_estimates(cells, owners).items():
            rates |= {rate: plain(estimate.value), f"{rate}_interval": _limits(estimate)}
        summary[str(name)] = rates | cells.sum().to_dict()
    return summary


def confusion(called: pd.Series, truth: pd.Series) -> pd.DataFrame:
    """Which cell of the confusion table each nodule is in. With a NaN call or truth, none."""
    called = called.reindex(truth.index)
    cells = [(called == call) & (truth == label) for call in (1, 0) for label in (1, 0)]
    return pd.concat(cells, axis="columns", keys=CONFUSION_TITLES)


def rate_estimates(cells: pd.DataFrame, patients: pd.Series) -> dict[str, Estimate]:
    """For rows of `confusion`. A nodule may have several, one for each seed."""
    estimates = {}
    for rate, (right, wrong) in RATES.items():
        hits = cells.loc[cells[right] | cells[wrong], right]
        estimates[rate] = intervals.proportion(hits, patients)
    return estimates


def _owners(truth: pd.DataFrame, patients: pd.Series | None) -> pd.Series:
    return truth.index.to_series() if patients is None else patients.loc[truth.index]


def _limits(estimate: Estimate) -> list[float | None] | None:
    return None if np.isnan(estimate.value) else [plain(estimate.low), plain(estimate.high)]


def label_counts(labels: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({"positives": (labels == 1).sum(), "negatives": (labels == 0).sum()})


def best_thresholds(scores: pd.DataFrame, truth: pd.DataFrame) -> dict[str, float]:
    """Per label, the threshold with the best F1. Of equals, the one nearest 0.5."""
    f1 = pd.DataFrame({at: f1_scores(scores >= at, truth) for at in THRESHOLD_CANDIDATES})
    return {str(name): float(at) for name, at in f1.fillna(0).idxmax(axis=1).items()}
