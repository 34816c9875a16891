"""The report's charts."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, ScalarFormatter

from nodule_pl.analysis.comparison import Comparison
from nodule_pl.analysis.estimates import called_classes, reliability
from nodule_pl.analysis.findings import widest_means
from nodule_pl.pages.style import Style, add_legend, markers_of, panels, styles_of
from nodule_pl.runs.results import Run, Study
from nodule_pl.training.metrics import FALSE_POSITIVE_RATES, true_positive_rates

CURVES = {
    "train/loss": "training loss",
    "val/loss": "validation loss",
    "val/mean_auc": "validation mean AUC",
    "val/macro_f1": "validation macro-F1",
}
MIN_DIFFERENCE_SHOWN = 0.02
ERROR_BARS: Style = {"ecolor": "#222", "elinewidth": 0.7, "capsize": 1.2, "capthick": 0.7}
# Takes the axes, a class, a method and its runs.
Draw = Callable[[Axes, str, str, list[Run]], None]


def class_bars(comparison: Comparison) -> Figure:
    """Figs. 7 and 9 of the paper. Bars rise from chance, or fall from it."""
    figure, (axes,) = panels(1, columns=1, height=2.5)
    classes, methods = comparison.measured_classes, comparison.study.aucs
    width, styles = 0.8 / len(methods), styles_of(methods)
    for place, (method, aucs) in enumerate(methods.items()):
        aucs = aucs.reindex(columns=classes)
        x = np.arange(len(classes)) + (place - (len(methods) - 1) / 2) * width
        axes.bar(x, aucs.mean() - 0.5, width * 0.9, bottom=0.5, **styles[method])
        axes.errorbar(x, aucs.mean(), aucs.std(), fmt="none", **ERROR_BARS)
    axes.set_xticks(range(len(classes)), [name.replace("_", "\n") for name in classes])
    axes.set_ylabel("test AUC")
    axes.set_ylim(top=1.005)
    axes.grid(axis="y")
    add_legend(figure, comparison.study.titles)
    return figure


def differences(comparison: Comparison) -> Figure:
    """Each pair's difference on its widest mean, against the equivalence margin."""
    tests = widest_means(comparison.tests)
    figure, (axes,) = panels(1, columns=1, height=0.4 + 0.2 * len(tests))
    axes.axvspan(-comparison.settings.margin, comparison.settings.margin, color="#eee")
    draw_intervals(axes, tests)
    axes.set_yticks(range(len(tests)), tests["method_a"] + " − " + tests["method_b"])
    axes.set_xlabel("difference in mean AUC")
    return figure


def draw_intervals(axes: Axes, tests: pd.DataFrame) -> None:
    """Each test's difference with its interval, from the top down."""
    rows = range(len(tests))
    axes.axvline(0, color="#888", linewidth=0.7)
    axes.hlines(rows, tests["interval_low"], tests["interval_high"], color="#222")
    axes.plot(tests["difference"], rows, "o", color="#222")
    axes.set_ylim(len(tests) - 0.5, -0.5)
    low, high = axes.get_xlim()  # An axis that hugs a near tie would make it look like a gulf.
    axes.set_xlim(min(low, -MIN_DIFFERENCE_SHOWN), max(high, MIN_DIFFERENCE_SHOWN))
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))


def roc_curves(comparison: Comparison) -> Figure:
    styles = styles_of(comparison.study.by_method)

    def draw(axes: Axes, name: str, method: str, runs: list[Run]) -> None:
        curves = [true_positive_rates(run.scores[name], run.truth[name]) for run in runs]
        rates = np.mean(curves, axis=0)
        axes.plot([0, *FALSE_POSITIVE_RATES], [0, *rates], linewidth=1, **styles[method])

    return _by_class(comparison, draw, xlabel="1 − specificity", ylabel="sensitivity")


def calibration_curves(comparison: Comparison) -> Figure:
    """How often a finding is there, against its score. Uncalibrated scores have open marks."""
    styles, markers = styles_of(comparison.study.by_method), markers_of(comparison.study.by_method)

    def draw(axes: Axes, name: str, method: str, runs: list[Run]) -> None:
        groups, colour = reliability(runs, name), styles[method]["color"]
        axes.vlines(groups["score"], groups["low"], groups["high"], colour, lw=0.6, alpha=0.5)
        fill = colour if name in called_classes(runs) else "white"
        marks: Style = {"marker": markers[method], "markerfacecolor": fill, "markeredgewidth": 0.7}
        axes.plot(groups["score"], groups["value"], linewidth=0.8, **marks, **styles[method])

    return _by_class(comparison, draw, xlabel="mean score", ylabel="share present")


def _by_class(comparison: Comparison, draw: Draw, *, xlabel: str, ylabel: str) -> Figure:
    """A unit square for each class, in which each method that measured the class is drawn."""
    study, classes, ticks = comparison.study, comparison.measured_classes, [0, 0.5, 1]
    figure, grid = panels(len(classes), columns=4, height=1.8)
    for name, axes in zip(classes, grid, strict=True):
        axes.plot([0, 1], [0, 1], ":", color="#999", linewidth=0.7)
        for method, runs in study.by_method.items():
            if name in study.aucs[method]:
                draw(axes, name, method, runs)
        axes.set(title=name.replace("_", " "), aspect="equal", xticks=ticks, yticks=ticks)
    figure.supxlabel(xlabel, fontsize="medium")
    figure.supylabel(ylabel, fontsize="medium")
    add_legend(figure, study.titles)
    return figure


def learning_curves(by_method: dict[str, list[Run]]) -> Figure:
    """Fig. 8 of the paper: each logged curve's mean over seeds, ± one standard deviation."""
    styles = styles_of(by_method)
    histories = [run.history for runs in by_method.values() for run in runs]
    logged = [name for name in CURVES if all(name in history for history in histories)]
    figure, grid = panels(len(logged), columns=3, height=2)
    for name, axes in zip(logged, grid, strict=True):
        for method, runs in by_method.items():
            seeds = pd.concat([run.history[name] for run in runs], axis=1)
            mean, sd = seeds.mean(axis=1), seeds.std(axis=1)
            axes.plot(mean, marker="o" if len(mean) < 4 else "", **styles[method])
            band = {"color": styles[method]["color"], "alpha": 0.15, "linewidth": 0}
            axes.fill_between(mean.index, mean - sd, mean + sd, **band)
        axes.set(xlabel="epoch", ylabel=CURVES[name])
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    add_legend(figure, Study([runs[0] for runs in by_method.values()]).titles)
    return figure


def subgroups(comparison: Comparison) -> Figure:
    tables = comparison.subgroups.groupby("grouping", sort=False)
    figure, grid = panels(len(tables), columns=2, height=max(2.2, 0.48 * tables.size().max()))
    methods = list(comparison.study.by_method)
    styles, markers = styles_of(methods), markers_of(methods)
    for (grouping, table), axes in zip(tables, grid, strict=True):
        rows = np.arange(len(table))
        for place, method in enumerate(methods):
            offset = (place - (len(methods) - 1) / 2) * 0.16
            aucs, lows, highs = np.transpose(table[method].tolist())
            axes.hlines(rows + offset, lows, highs, color=styles[method]["color"], linewidth=0.7)
            axes.plot(aucs, rows + offset, markers[method], **styles[method])
        for row in rows[::2]:
            axes.axhspan(row - 0.5, row + 0.5, color="#f4f4f4", zorder=0)
        names = [f"{row.group[:24]}\n(n = {row.nodules})" for row in table.itertuples()]
        axes.set_yticks(rows, names)
        axes.set(title=grouping, xlabel="mean test AUC", ylim=(len(table) - 0.5, -0.5))
        axes.grid(axis="x")
        if axes is not grid[0]:
            axes.sharex(grid[0])
    grid[0].autoscale(axis="x")
    add_legend(figure, comparison.study.titles)
    return figure


def label_efficiency(comparison: Comparison) -> Figure:
    titles = {run.method: run.title for run in comparison.study.runs}
    figure, (axes,) = panels(1, columns=1, height=2.5)
    styles, markers = styles_of(titles), markers_of(titles)
    for method, rows in comparison.label_efficiency().groupby("method"):
        points = rows["nodules"], rows["auc"], rows["sd"]
        axes.errorbar(*points, marker=markers[method], capsize=2, **styles[method])
    axes.set(
        xscale="log", xlabel="training nodules with at least one label", ylabel="mean test AUC"
    )
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter(ScalarFormatter())
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.grid()
    add_legend(figure, titles)
    return figure
