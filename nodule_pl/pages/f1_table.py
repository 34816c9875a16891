"""The table of F1 that the text tasks print."""

from typing import Any

import pandas as pd

from nodule_pl.console import print_table

NOT_MEASURED = "not measured"


def print_f1(title: str, metrics: dict[str, Any]) -> None:
    rows = [
        (label, _figure(f1), str(metrics["positives"][label]))
        for label, f1 in metrics["f1"].items()
    ]
    rows += [(name, _figure(metrics[f"{name}_f1"]), "") for name in ("macro", "micro")]
    print_table(title, pd.DataFrame(rows, columns=["label", "F1", "positives"]))


def _figure(score: float | None) -> str:
    return NOT_MEASURED if score is None else f"{score:.3f}"
