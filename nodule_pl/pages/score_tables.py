"""The tables of AUC and rates that tasks print."""

from typing import Any

import pandas as pd

from nodule_pl.cohort.identity import patients_of
from nodule_pl.console import console, print_table, say
from nodule_pl.pages.f1_table import NOT_MEASURED
from nodule_pl.training.intervals import Estimate
from nodule_pl.training.metrics import CONFUSION_TITLES, RATE_TITLES, auc_summary, call_rates

SYNTHETIC_NOTE = "This model learned from synthetic data. Its scores say nothing about patients."
SYNTHETIC_TEXT_NOTE = "The test text is synthetic. This says nothing about real reports."
AUC = "AUC (95% CI)"
# The characters between two columns.
PADDING = 3


def print_labelled(scores: pd.DataFrame, calls: pd.DataFrame, nodules: pd.DataFrame) -> None:
    """For the rows of `read_nodules` that have these `scores`."""
    truth, patients = nodules[scores.columns], patients_of(nodules)
    summary, rates = auc_summary(scores, truth, patients), call_rates(calls, truth, patients)
    print_aucs("AUC on the labelled nodules", summary, rates)


def print_aucs(title: str, metrics: dict[str, Any], rates: dict[str, Any] | None = None) -> None:
    """`metrics` has the keys of `metrics.json`. `rates` come from `call_rates`."""
    rows = []
    for name in metrics["auc"]:
        row = {"class": name, AUC: _auc(metrics, name).text(missing=NOT_MEASURED)}
        row["scored + / -"] = _counts(metrics["test_counts"][name])
        if "training_counts" in metrics:
            learned = name in metrics["learned_classes"]
            row["trained + / -"] = (
                _counts(metrics["training_counts"][name]) if learned else "too few"
            )
        rows.append(row)
    measured = sum(auc is not None for auc in metrics["auc"].values())
    rows.append({"class": f"mean of {measured}", AUC: _auc(metrics).text(missing=NOT_MEASURED)})
    baselines = {
        key: [_auc(baseline, name).text(missing="") for name in [*metrics["auc"], None]]
        for key, baseline in metrics.get("baselines", {}).items()
    }
    print_to_fit(title, pd.DataFrame(rows).assign(**baselines))
    if rates := rates or metrics.get("at_threshold"):
        _print_rates(rates)


def _auc(metrics: dict[str, Any], name: str | None = None) -> Estimate:
    """A class's, or the mean."""
    if name is None:
        return Estimate.stored(metrics["mean_auc"], metrics.get("mean_auc_interval"))
    return Estimate.stored(metrics["auc"][name], metrics.get("auc_interval", {}).get(name))


def _print_rates(by_class: dict[str, dict[str, Any]]) -> None:
    rows = []
    for name, rates in by_class.items():
        if rates["sensitivity"] is None and rates["specificity"] is None:
            continue  # The class has no labels.
        row = {
            title: Estimate.stored(rates[rate], rates.get(f"{rate}_interval")).text(2)
            for rate, title in RATE_TITLES.items()
            if rate in rates
        }
        if CONFUSION_TITLES.keys() <= rates.keys():
            counts = "/".join(str(rates[cell]) for cell in CONFUSION_TITLES)
            row["/".join(CONFUSION_TITLES.values())] = counts
        rows.append({"class": name, **row})
    if rows:
        print_to_fit("Calls at the thresholds (95% CI)", pd.DataFrame(rows))


def print_to_fit(title: str, cells: pd.DataFrame) -> None:
    """In several parts where the terminal is narrow, so that no interval is broken."""
    first, *others = cells.columns
    widths = {name: max(map(len, [name, *cells[name].dropna()])) + PADDING for name in cells}
    parts = [[first]]
    for name in others:
        if len(parts[-1]) > 1 and sum(widths[head] for head in [*parts[-1], name]) >= console.width:
            parts.append([first])
        parts[-1].append(name)
    for part in parts:
        print_table(title if part is parts[0] else "", cells[part])


def _counts(counts: dict[str, int]) -> str:
    return f"{counts['positives']} / {counts['negatives']}"


def print_notes(metrics: dict[str, Any], if_synthetic: str) -> None:
    for note in metrics["notes"]:
        say(note)
    if metrics["synthetic"]:
        say(if_synthetic)
