"""The tables of AUC and F1 that tasks print."""

from typing import Any

import pandas as pd

from nodule_pl.console import print_table, say

SYNTHETIC_NOTE = "This model learned from synthetic data. Its scores say nothing about patients."
SYNTHETIC_TEXT_NOTE = "The test text is synthetic. This says nothing about real reports."


def print_aucs(title: str, metrics: dict[str, Any], rates: dict[str, Any] | None = None) -> None:
    """`metrics` has the keys of `metrics.json`. `rates` come from `call_rates`."""
    rows, baselines = [], metrics.get("baselines", {})
    for name, auc in metrics["auc"].items():
        row = {"class": name, "AUC": _figure(auc)}
        row |= {key: _figure(baseline["auc"][name], "") for key, baseline in baselines.items()}
        if rates:
            row["sens / spec"] = " / ".join(_share(rate) for rate in rates.get(name, {}).values())
        row["scored + / -"] = _counts(metrics["test_counts"][name])
        if "training_counts" in metrics:
            learned = name in metrics["learned_classes"]
            row["trained + / -"] = (
                _counts(metrics["training_counts"][name]) if learned else "too few"
            )
        rows.append(row)
    measured = sum(auc is not None for auc in metrics["auc"].values())
    means = {key: _figure(baseline["mean_auc"], "") for key, baseline in baselines.items()}
    rows.append({"class": f"mean of {measured}", "AUC": _figure(metrics["mean_auc"]), **means})
    print_table(title, pd.DataFrame(rows))


def print_f1(title: str, metrics: dict[str, Any]) -> None:
    rows = [
        (label, _figure(f1), str(metrics["positives"][label]))
        for label, f1 in metrics["f1"].items()
    ]
    rows += [(name, _figure(metrics[f"{name}_f1"]), "") for name in ("macro", "micro")]
    print_table(title, pd.DataFrame(rows, columns=["label", "F1", "positives"]))


def _counts(counts: dict[str, int]) -> str:
    return f"{counts['positives']} / {counts['negatives']}"


def _figure(score: float | None, missing: str = "not measured") -> str:
    return missing if score is None else f"{score:.3f}"


def _share(share: float | None) -> str:
    return "–" if share is None else f"{share:.2f}"


def print_notes(metrics: dict[str, Any], if_synthetic: str) -> None:
    for note in metrics["notes"]:
        say(note)
    if metrics["synthetic"]:
        say(if_synthetic)
