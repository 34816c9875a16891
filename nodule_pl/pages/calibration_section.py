"""The report's part on how well the scores serve as probabilities and as calls."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from nodule_pl.analysis.comparison import Comparison
from nodule_pl.analysis.estimates import called_classes, rates_of, reliability
from nodule_pl.pages.style import add_legend, colours_of, markers_of, panels
from nodule_pl.pages.tables import mean_and_sd
from nodule_pl.runs.results import Run, Study
from nodule_pl.training.metrics import CONFUSION_TITLES, RATE_TITLES

FIGURES = ["share present", "mean score", "Brier"]


def calls_table(study: Study) -> pd.DataFrame:
    """For each method's classes that have a threshold. Counts are means over seeds."""
    rows = []
    for method, runs in study.by_method.items():
        for name in called_classes(runs):
            rates, counts = rates_of(runs, name)
            texts = [rate.text(2) for rate in rates.values()]
            rows.append(
                [method, name, *texts, *(f"{count:.1f}".removesuffix(".0") for count in counts)]
            )
    return pd.DataFrame(
        rows, columns=["method", "class", *RATE_TITLES.values(), *CONFUSION_TITLES.values()]
    )


def calibration_table(study: Study) -> pd.DataFrame:
    """Means over seeds, for each method's calibrated classes."""
    rows = [
        [method, name, *map(mean_and_sd, np.mean([_figures(run, name) for run in runs], axis=0))]
        for method, runs in study.by_method.items()
        for name in called_classes(runs)
    ]
    return pd.DataFrame(rows, columns=["method", "class", *FIGURES])


def calibration_curves(comparison: Comparison) -> Figure:
    """How often a finding is there, against its score. Uncalibrated scores have open marks."""
    study, classes = comparison.study, comparison.measured_classes
    figure, grid = panels(len(classes), columns=4, height=1.8)
    for name, axes in zip(classes, grid, strict=True):
        axes.plot([0, 1], [0, 1], ":", color="#999", linewidth=0.7)
        for method, runs in study.by_method.items():
            if name in study.aucs[method]:
                groups, colour = reliability(runs, name), colours_of(study.by_method)[method]
                axes.vlines(
                    groups["score"], groups["low"], groups["high"], colour, lw=0.6, alpha=0.5
                )
                axes.plot(
                    groups["score"],
                    groups["value"],
                    marker=markers_of(study.by_method)[method],
                    markerfacecolor=colour if name in called_classes(runs) else "white",
                    markeredgewidth=0.7,
                    color=colour,
                    label=method,
                    linewidth=0.8,
                )
        ticks = [0, 0.5, 1]
        axes.set(title=name.replace("_", " "), aspect="equal", xticks=ticks, yticks=ticks)
    figure.supxlabel("mean score", fontsize="medium")
    figure.supylabel("share present", fontsize="medium")
    add_legend(figure, study.titles)
    return figure


def _figures(run: Run, name: str) -> list[float]:
    truth = run.truth[name].dropna()
    scores = run.scores.loc[truth.index, name]
    return [truth.mean(), scores.mean(), ((scores - truth) ** 2).mean()]
