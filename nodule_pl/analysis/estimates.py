"""A method's figures averaged over its seeds, with 95% intervals over the test patients."""

import numpy as np
import pandas as pd

from nodule_pl.runs.results import Run, Study
from nodule_pl.training import intervals
from nodule_pl.training.intervals import Auc, Estimate
from nodule_pl.training.metrics import confusion, rate_estimates

NODULES_PER_GROUP, MIN_GROUPS, MAX_GROUPS = 25, 3, 10


def aucs_of(runs: list[Run], classes: list[str], among: pd.Series | None = None) -> dict[str, Auc]:
    """By class, on all the test nodules or on those that `among` marks."""
    truth, patients = runs[0].truth, runs[0].test_nodules["patient_id"]
    if among is not None:
        truth = truth.where(among, axis="index")
    return {
        name: intervals.auc([run.scores[name] for run in runs], truth[name], patients)
        for name in classes
    }


def mean_auc_of(runs: list[Run], classes: list[str], among: pd.Series | None = None) -> Estimate:
    """Undefined unless every run measured every one of `classes`."""
    if any(run.aucs[classes].isna().any() for run in runs):
        return Estimate()
    return intervals.mean_auc([*aucs_of(runs, classes, among).values()])


def called_classes(runs: list[Run]) -> list[str]:
    """Those that have labels, and a threshold in every run."""
    labelled = runs[0].truth.dropna(axis="columns", how="all")
    return [name for name in labelled if all(run.calls[name].notna().all() for run in runs)]


def rates_of(runs: list[Run], name: str) -> tuple[dict[str, Estimate], pd.Series]:
    """A class's rates over all the seeds' calls, and the mean of their confusion counts."""
    cells = pd.concat(confusion(run.calls[name], run.truth[name]) for run in runs)
    return rate_estimates(cells, runs[0].test_nodules["patient_id"]), cells.sum() / len(runs)


def reliability(runs: list[Run], name: str) -> pd.DataFrame:
    """For equal groups of nodules, by `score`: the `Estimate` of the share that has the finding."""
    truth = runs[0].truth[name].dropna()
    scores = pd.concat(run.scores.loc[truth.index, name] for run in runs)
    count = min(max(len(truth) // NODULES_PER_GROUP, MIN_GROUPS), MAX_GROUPS)
    # Equal scores have one rank, and so stay in one group.
    groups = np.ceil(scores.rank(pct=True).to_numpy() * count)
    patients, rows = runs[0].test_nodules["patient_id"], []
    for _, group in scores.groupby(groups):
        share = intervals.proportion(truth.loc[group.index], patients)
        rows.append({"score": group.mean(), **share._asdict()})
    return pd.DataFrame(rows)


def estimate_table(study: Study, means: dict[str, list[str]]) -> pd.DataFrame:
    """Every figure and its interval as numbers. `means` are the classes behind each mean AUC."""
    rows = []
    for model, its_study in {"network": study, **study.baselines}.items():
        for method, runs in its_study.by_method.items():
            found = [(scope, "auc", mean_auc_of(runs, among)) for scope, among in means.items()]
            aucs = aucs_of(runs, [*its_study.aucs[method]])
            found += [(name, "auc", auc.estimate) for name, auc in aucs.items()]
            for name in called_classes(runs) if its_study is study else []:
                found += [(name, *rate) for rate in rates_of(runs, name)[0].items()]
            rows += [(method, model, name, figure, *estimate) for name, figure, estimate in found]
    columns = ["method", "model", "class", "figure", "value", "interval_low", "interval_high"]
    return pd.DataFrame(rows, columns=columns).dropna(subset="value")
