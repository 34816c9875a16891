"""The report's tables, as text that is ready to print."""

from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl.analysis.comparison import Comparison
from nodule_pl.analysis.estimates import aucs_of, called_classes, mean_auc_of, rates_of
from nodule_pl.analysis.findings import format_interval, format_p, verdict
from nodule_pl.runs.folds import PooledRun
from nodule_pl.runs.results import Run, Study
from nodule_pl.storage import write_text
from nodule_pl.tables.writing import write_table
from nodule_pl.training.intervals import Estimate
from nodule_pl.training.metrics import CONFUSION_TITLES, RATE_TITLES

COUNTS = "{positives:.0f} / {negatives:.0f}"
LATEX_SYMBOLS = {"±": r"$\pm$", "<": "$<$", ">": "$>$", "≥": r"$\geq$", "–": "--", "|": "$|$"}


def report_tables(comparison: Comparison) -> dict[str, pd.DataFrame]:
    tests = comparison.tests
    tables = {
        "main": _main_table(comparison),
        "main_intervals": _main_table(comparison, with_intervals=True),
        "mean_tests": tests_table(tests[tests["scope"] != "class"]),
        "class_aucs": _class_table(comparison),
        "class_tests": tests_table(tests[tests["scope"] == "class"]),
        "label_counts": _label_counts(comparison),
    }
    if isinstance(comparison.study.runs[0], PooledRun):
        tables["folds"] = _folds(comparison)
    if any(run.fraction < 1 for run in comparison.study.runs):
        tables["label_efficiency"] = _label_efficiency(comparison)
    return tables


def _main_table(comparison: Comparison, *, with_intervals: bool = False) -> pd.DataFrame:
    """The paper's Table VII. Each mean is headed by the classes that it really covers."""
    rows = []
    for method, aucs in comparison.study.aucs.items():
        runs, means = comparison.study.by_method[method], {}
        for scope, classes in comparison.columns.items():
            means[column_heading(scope, classes)] = _over_seeds(aucs, classes)
            if with_intervals:
                heading = f"95% CI of {len(classes)}" if len(comparison.columns) > 1 else "95% CI"
                means[heading] = mean_auc_of(runs, classes).limits()
        rows.append({"method": comparison.study.titles[method], "seeds": str(len(aucs)), **means})
    return pd.DataFrame(rows)


def column_heading(scope: str, classes: list[str]) -> str:
    full = _size_of(scope)
    return f"{full} classes" if len(classes) == full else f"{len(classes)} of the {full} classes"


def save_table(table: pd.DataFrame, stem: Path) -> None:
    write_table(stem.with_suffix(".csv"), table)
    style = table.style.hide().format(escape="latex").format_index(escape="latex", axis=1)
    latex = style.to_latex(hrules=True).translate(str.maketrans(LATEX_SYMBOLS))
    write_text(stem.with_suffix(".tex"), latex)


def _over_seeds(aucs: pd.DataFrame, classes: list[str]) -> str:
    if not {*classes} <= {*aucs}:
        return "–"
    means = aucs[classes].mean(axis=1)
    return mean_and_sd(means.mean(), means.std())


def mean_and_sd(mean: float, sd: float = float("nan")) -> str:
    return "–" if pd.isna(mean) else f"{mean:.3f}" if pd.isna(sd) else f"{mean:.3f} ± {sd:.3f}"


def _size_of(scope: str) -> int:
    return int(scope.rpartition("_")[2])


def _count(classes: str) -> str:
    return str(len(classes.split("|")) if classes else 0)


def tests_table(tests: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "A": test.method_a,
            "B": test.method_b,
            "classes": test.classes
            if test.scope == "class"
            else f"{_count(test.classes)} of {_size_of(test.scope)}",
            "A - B": f"{test.difference:+.3f}",
            "95% interval": format_interval(test),
            "Student p": format_p(test.p_value),
            "Holm p": format_p(test.p_holm),
            "equivalence p": format_p(test.p_equivalence),
            "A is": verdict(test),
        }
        for test in tests.itertuples()
    )


def _class_table(comparison: Comparison) -> pd.DataFrame:
    counts = comparison.study.runs[0].metrics["test_counts"]
    return pd.DataFrame(
        {
            "class": name,
            "test + / -": COUNTS.format(**counts[name]),
            **{method: _over_seeds(aucs, [name]) for method, aucs in comparison.study.aucs.items()},
        }
        for name in comparison.measured_classes
    )


def class_intervals(comparison: Comparison, study: Study) -> pd.DataFrame:
    """Each method's AUCs in `study`, which is the comparison's own or one of its baselines."""
    classes, columns = comparison.measured_classes, {}
    for method, runs in study.by_method.items():
        columns[method] = [aucs_of(runs, [name])[name].estimate.text() for name in classes]
        columns[method] += [
            mean_auc_of(runs, among).text() for among in comparison.columns.values()
        ]
    means = [f"mean of {len(among)}" for among in comparison.columns.values()]
    counts = [*_class_table(comparison)["test + / -"], *[""] * len(means)]
    return pd.DataFrame({"class": [*classes, *means], "test + / -": counts, **columns})


def _label_counts(comparison: Comparison) -> pd.DataFrame:
    columns = {}
    for method, runs in comparison.study.by_method.items():
        counts = pd.concat([pd.DataFrame(run.metrics["training_counts"]) for run in runs])
        means = counts.groupby(level=0).mean()[comparison.measured_classes]
        nodules = pd.Series([run.metrics["training_nodules"] for run in runs]).mean()
        cells = {name: COUNTS.format(**mean) for name, mean in means.items()}
        columns[method] = {"(nodules)": f"{nodules:.0f}", **cells}
    return pd.DataFrame(columns).reset_index(names="class")


def subgroup_table(comparison: Comparison) -> pd.DataFrame:
    table = comparison.subgroups
    aucs = {method: table[method].map(Estimate.text) for method in comparison.study.by_method}
    return table.assign(
        nodules=table["nodules"].astype(str), classes=table["classes"].map(_count), **aucs
    )


def calls_table(study: Study) -> pd.DataFrame:
    """For each method's classes that have a threshold. Counts are means over seeds."""
    rows = []
    for method, runs in study.by_method.items():
        for name in called_classes(runs):
            rates, counts = rates_of(runs, name)
            cells = [rate.text(2) for rate in rates.values()]
            cells += [f"{count:.1f}".removesuffix(".0") for count in counts]
            rows.append([method, name, *cells])
    columns = ["method", "class", *RATE_TITLES.values(), *CONFUSION_TITLES.values()]
    return pd.DataFrame(rows, columns=columns)


def calibration_table(study: Study) -> pd.DataFrame:
    """Means over seeds, for each method's calibrated classes."""

    def figures(run: Run, name: str) -> list[float]:
        truth = run.truth[name].dropna()
        scores = run.scores.loc[truth.index, name]
        return [truth.mean(), scores.mean(), ((scores - truth) ** 2).mean()]

    rows = [
        [method, name, *map(mean_and_sd, np.mean([figures(run, name) for run in runs], axis=0))]
        for method, runs in study.by_method.items()
        for name in called_classes(runs)
    ]
    return pd.DataFrame(rows, columns=["method", "class", "share present", "mean score", "Brier"])


def _folds(comparison: Comparison) -> pd.DataFrame:
    """Each fold by itself, over those of the widest mean's classes that its labels allow."""
    widest, rows = [*comparison.columns.values()][-1], []
    folds = {
        method: [*zip(*(run.folds for run in runs if isinstance(run, PooledRun)), strict=True)]
        for method, runs in comparison.study.by_method.items()
    }
    aucs: dict[str, list[Estimate]] = {method: [] for method in folds}
    for number, (first, *_) in enumerate(next(iter(folds.values()))):
        classes = [name for name in widest if first.truth[name].nunique() == 2]
        for method, by_fold in folds.items():
            aucs[method].append(mean_auc_of([*by_fold[number]], classes))
        rows.append([str(number), str(len(first.truth)), str(len(classes))])
    table = pd.DataFrame([*rows, ["mean ± s.d.", "", ""]], columns=["fold", "nodules", "classes"])
    for method, estimates in aucs.items():
        values = pd.Series([estimate.value for estimate in estimates])
        table[method] = [*map(Estimate.text, estimates), mean_and_sd(values.mean(), values.std())]
    return table


def _label_efficiency(comparison: Comparison) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "method": row.method,
            "share of patients": f"{row.train_fraction:g}",
            "labelled nodules": f"{row.nodules:.0f}",
            "seeds": str(row.seeds),
            "classes": _count(row.classes),
            "mean AUC": mean_and_sd(row.auc, row.sd),
            "95% CI": row.estimate.limits(),
        }
        for row in comparison.label_efficiency().itertuples()
    )
