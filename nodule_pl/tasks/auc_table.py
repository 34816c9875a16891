"""The table of AUCs that training and prediction print."""

from typing import Any

import pandas as pd

from nodule_pl.console import print_table

SYNTHETIC_NOTE = "This model learned from synthetic data. Its scores say nothing about patients."


def print_aucs(title: str, metrics: dict[str, Any]) -> None:
    """`metrics` has the keys of `metrics.json`. Training counts are shown if it has them."""
    rows = []
    for name, auc in metrics["auc"].items():
        row = {
            "class": name,
            "AUC": _figure(auc),
            "scored + / -": _counts(metrics["test_counts"][name]),
        }
        if "training_counts" in metrics:
            learned = name in metrics["learned_classes"]
            row["trained + / -"] = (
                _counts(metrics["training_counts"][name]) if learned else "too few"
            )
        rows.append(row)
    measured = sum(auc is not None for auc in metrics["auc"].values())
    rows.append({"class": f"mean of {measured}", "AUC": _figure(metrics["mean_auc"])})
    print_table(title, pd.DataFrame(rows))


def _counts(counts: dict[str, int]) -> str:
    return f"{counts['positives']} / {counts['negatives']}"


def _figure(auc: float | None) -> str:
    return "not measured" if auc is None else f"{auc:.3f}"
