"""Example nodules with their scores and true labels (Figs. 10 and 11 of the paper)."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nodule_pl.detection.nodule import Nodule
from nodule_pl.image.views import view, view_reach_mm
from nodule_pl.pages.style import PAGE_WIDTH
from nodule_pl.runs.results import Run
from nodule_pl.scans.volumes import open_scan, read_volumes

PRESENT, ABSENT, UNKNOWN = "#D55E00", "#9aa5b1", "#ffffff"


def choose_examples(scores: pd.DataFrame, truth: pd.DataFrame, count: int) -> dict[str, pd.Index]:
    """The nodules nearest to their labels, each with other labels, and the furthest from them."""
    errors = (scores - truth).abs().mean(axis=1).dropna().sort_values(kind="stable")
    worst = errors.index[::-1][:count]
    best = truth.loc[errors.index.drop(worst)].drop_duplicates().index[:count]
    return {"Closest to their labels": best, "Worst mistakes": worst}


def examples(runs: list[Run], classes: list[str], count: int) -> Figure:
    """Scores are means over the runs' seeds. Raises `InputError` if the images are gone."""
    scores = pd.concat([run.scores[classes] for run in runs]).groupby(level=0).mean()
    truth, nodules = runs[0].truth[classes], runs[0].test_nodules
    row_height = max(1.25, 0.125 * len(classes) + 0.3)
    figure = Figure(figsize=(PAGE_WIDTH, row_height * count + 0.3), layout="constrained")
    chosen = choose_examples(scores, truth, count)
    for half, (title, names) in zip(
        figure.subfigures(1, 2, squeeze=False)[0], chosen.items(), strict=True
    ):
        half.suptitle(title)
        grid = half.add_gridspec(count, 2, width_ratios=[1.15, 1])
        for row, name in enumerate(names):
            _draw_nodule(half.add_subplot(grid[row, 0]), nodules.loc[name])
            _draw_scores(half.add_subplot(grid[row, 1]), scores.loc[name], truth.loc[name])
    return figure


def _draw_nodule(axes: Axes, row: pd.Series) -> None:
    nodule, scan = Nodule.of(row), open_scan(Path(row["image"]), row["series"])
    slices = scan.geometry.slices_round(nodule.centre_lps_mm, view_reach_mm(nodule))
    (volume,) = read_volumes(scan, [slices])
    axes.imshow(view(nodule, volume, "axial"), cmap="gray", clim=(0, 255))
    axes.set_title(f"{str(row.name)[:24]}, {nodule.diameter_mm:.0f} mm", fontsize=6.5)
    axes.set_axis_off()


def _draw_scores(axes: Axes, scores: pd.Series, truth: pd.Series) -> None:
    rows = np.arange(len(scores))
    colours = truth.map({1: PRESENT, 0: ABSENT}).fillna(UNKNOWN)
    marks = truth.map({1: "+", 0: "−"}).fillna("?")
    axes.barh(
        rows, scores, color=colours, edgecolor=colours.replace(UNKNOWN, ABSENT), linewidth=0.5
    )
    axes.set_yticks(rows, scores.index.str.replace("_", " ") + " " + marks)
    axes.set(xlim=(0, 1), xticks=[0, 0.5, 1], ylim=(len(rows) - 0.4, -0.6))
    axes.tick_params(labelsize=6.5, length=2)
