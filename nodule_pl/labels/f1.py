"""F1 for each label, from counts that can be gathered a chunk at a time."""

from typing import Any

import pandas as pd

from nodule_pl.storage import plain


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
