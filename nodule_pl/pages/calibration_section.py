"""The report's table on how well the scores serve as probabilities and as calls."""

import pandas as pd

from nodule_pl.pages.tables import mean_and_sd
from nodule_pl.runs.results import Run, Study

FIGURES = ["share present", "mean score", "Brier", "sensitivity", "specificity"]


def calibration_table(study: Study) -> pd.DataFrame:
    """Means over seeds, for each method's calibrated classes."""
    rows = [row for runs in study.by_method.values() for run in runs for row in _figures(run)]
    table = pd.DataFrame(rows, columns=["method", "class", *FIGURES]).set_index(["method", "class"])
    means = table.astype(float).groupby(["method", "class"], sort=False).mean()
    return means.map(mean_and_sd).reset_index()


def _figures(run: Run) -> list[dict[str, object]]:
    rows = []
    for name, rates in run.metrics.get("at_threshold", {}).items():
        truth = run.truth[name].dropna()
        scores = run.scores.loc[truth.index, name]
        rows.append(
            {
                "method": run.method,
                "class": name,
                "share present": truth.mean(),
                "mean score": scores.mean(),
                "Brier": ((scores - truth) ** 2).mean(),
                **rates,
            }
        )
    return rows
