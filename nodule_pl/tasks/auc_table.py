"""The table of AUCs that training and prediction print."""

from typing import Any

from rich import box
from rich.table import Table

from nodule_pl.console import console

SYNTHETIC_NOTE = "This model learned from synthetic data. Its scores say nothing about patients."


def print_aucs(title: str, metrics: dict[str, Any]) -> None:
    """`metrics` has the keys of `metrics.json`. Training counts are shown if it has them."""
    counts = {"scored + / -": metrics["test_counts"]}
    if "training_counts" in metrics:
        counts["trained + / -"] = metrics["training_counts"]
    table = Table("class", title=title, title_justify="left", box=box.SIMPLE_HEAD)
    for heading in ("AUC", *counts):
        table.add_column(heading, justify="right")

    for name, auc in metrics["auc"].items():
        cells = [
            f"{each[name]['positives']} / {each[name]['negatives']}" for each in counts.values()
        ]
        if name not in metrics["learned_classes"]:
            cells[1:] = ["too few"] * (len(cells) - 1)
        table.add_row(name, _figure(auc), *cells)
    measured = sum(auc is not None for auc in metrics["auc"].values())
    table.add_row(f"mean of {measured}", _figure(metrics["mean_auc"]), style="bold")
    console.print()
    console.print(table)


def _figure(auc: float | None) -> str:
    return "not measured" if auc is None else f"{auc:.3f}"
