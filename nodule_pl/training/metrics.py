"""AUC, F1 and thresholds, with undefined values left undefined."""

from typing import Any

import numpy as np
import pandas as pd
import torch
from torchmetrics.functional.classification import binary_auroc

THRESHOLD_CANDIDATES = sorted(np.arange(5, 100, 5) / 100, key=lambda value: abs(value - 0.5))


def auc_table(scores: pd.DataFrame, truth: pd.DataFrame) -> pd.DataFrame:
    """Per class: `auc`, `positives` and `negatives`. Unknown (NaN) truth is left out.

    The AUC is NaN for a class with no scores, no positive or no negative.
    """
    table = label_counts(truth).assign(auc=np.nan)
    for name in truth:
        known = truth[name].dropna()
        known_scores = scores.loc[known.index, name]
        if known.nunique() == 2 and known_scores.notna().all():
            # Ranks scaled into [0, 1] leave torchmetrics nothing to mistake for logits.
            ranks = torch.tensor(known_scores.rank(pct=True).to_numpy())
            table.loc[name, "auc"] = float(binary_auroc(ranks, torch.tensor(known.to_numpy(int))))
    return table


def auc_summary(scores: pd.DataFrame, truth: pd.DataFrame) -> dict[str, Any]:
    """The AUCs and their counts, as `metrics.json` holds them."""
    table = auc_table(scores, truth)
    return {
        "auc": {name: plain(auc) for name, auc in table["auc"].items()},
        "mean_auc": plain(table["auc"].mean()),
        "test_counts": label_counts(truth).to_dict("index"),
    }


def call_rates(calls: pd.DataFrame, truth: pd.DataFrame) -> dict[str, dict[str, float | None]]:
    """Sensitivity and specificity for each class with calls. NaN calls and truth are left out."""
    return {
        str(name): {
            "sensitivity": plain(called[truth[name] == 1].mean()),
            "specificity": plain(1 - called[truth[name] == 0].mean()),
        }
        for name, called in calls.dropna(axis="columns", how="all").items()
    }


def label_counts(labels: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({"positives": (labels == 1).sum(), "negatives": (labels == 0).sum()})


def f1_scores(predicted: pd.DataFrame, truth: pd.DataFrame) -> pd.Series:
    """Per label. NaN where the label is neither true nor predicted for any row."""
    return _f1(f1_counts(predicted, truth))


def f1_counts(predicted: pd.DataFrame, truth: pd.DataFrame) -> pd.DataFrame:
    """Per label, counts that can be summed over the chunks of a table."""
    hits = ((predicted == 1) & (truth == 1)).sum()
    return pd.DataFrame({"hits": hits, "predicted": predicted.sum(), "positives": truth.sum()})


def summarise_f1(counts: pd.DataFrame, reports: int) -> dict[str, Any]:
    """As `metrics.json` holds it. The macro average covers the labels that have a positive."""
    f1 = _f1(counts)
    return {
        "f1": {label: plain(value) for label, value in f1.items()},
        "macro_f1": plain(f1[counts["positives"] > 0].mean()),
        "micro_f1": plain(_f1(counts.sum().to_frame().T).iloc[0]),
        "positives": counts["positives"].astype(int).to_dict(),
        "reports": reports,
    }


def f1_summary(predicted: pd.DataFrame, truth: pd.DataFrame) -> dict[str, Any]:
    return summarise_f1(f1_counts(predicted, truth), len(truth))


def _f1(counts: pd.DataFrame) -> pd.Series:
    return 2 * counts["hits"] / (counts["predicted"] + counts["positives"])


def best_thresholds(scores: pd.DataFrame, truth: pd.DataFrame) -> dict[str, float]:
    """Per label, the threshold with the best F1. Of equals, the one nearest 0.5."""
    f1 = pd.DataFrame({at: f1_scores(scores >= at, truth) for at in THRESHOLD_CANDIDATES})
    return {str(name): float(at) for name, at in f1.fillna(0).idxmax(axis=1).items()}


def plain(value: float) -> float | None:
    """A figure as JSON holds it: rounded, and `None` where undefined."""
    return None if np.isnan(value) else round(float(value), 7)
