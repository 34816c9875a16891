"""The paper's Table IV and Figs. 4 and 5, from text runs."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.pages.figures import learning_curves
from nodule_pl.pages.style import add_legend, panels, styles_of
from nodule_pl.pages.tables import mean_and_sd
from nodule_pl.runs.results import Run, Study


def f1_table(study: Study) -> pd.DataFrame:
    metrics = study.runs[0].metrics
    columns = {"positives": {label: str(count) for label, count in metrics["positives"].items()}}
    for name, runs in study.by_method.items():
        f1 = _by_seed(runs)
        for mean in ("macro", "micro"):
            f1[mean] = pd.Series([run.metrics[f"{mean}_f1"] for run in runs], dtype=float)
        cells = {label: mean_and_sd(seeds.mean(), seeds.std()) for label, seeds in f1.items()}
        columns[study.titles[name]] = cells | {"seeds": str(len(runs))}
    return pd.DataFrame(columns).fillna("").reset_index(names="label")


def text_charts(study: Study) -> dict[str, Figure]:
    charts = {"text_f1": _f1_bars(study)}
    networks = {
        name: runs for name, runs in study.by_method.items() if runs[0].folder.history.exists()
    }
    if "han_sa" in networks:
        networks.pop("hybrid", None)  # It is the same network.
    if networks:
        charts["text_learning_curves"] = learning_curves(networks)
    return charts


def _f1_bars(study: Study) -> Figure:
    figure, (axes,) = panels(1, columns=1, height=3)
    width, styles = 0.84 / len(study.by_method), styles_of(study.by_method)
    for place, (name, runs) in enumerate(study.by_method.items()):
        x = np.arange(len(REPORT_LABELS)) + (place + 0.5) * width - 0.42
        axes.bar(x, _by_seed(runs).mean(), width, **styles[name])
    names = [label.replace("_", " ") for label in REPORT_LABELS]
    axes.set_xticks(range(len(names)), names, rotation=40, ha="right", rotation_mode="anchor")
    axes.set(ylabel="test F1", ylim=(0, 1.005), xlim=(-0.6, len(names) - 0.4))
    axes.grid(axis="y")
    add_legend(figure, study.titles)
    return figure


def _by_seed(runs: list[Run]) -> pd.DataFrame:
    return pd.DataFrame([run.metrics["f1"] for run in runs], dtype=float)
