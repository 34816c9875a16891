"""The report's tables, as text that is ready to print."""

from pathlib import Path

import pandas as pd

from nodule_pl.analysis.comparison import Comparison
from nodule_pl.analysis.findings import format_interval, format_p, verdict
from nodule_pl.storage import write_text
from nodule_pl.tables.writing import write_table

LATEX_SYMBOLS = {"±": r"$\pm$", "<": "$<$", ">": "$>$", "≥": r"$\geq$", "–": "--", "|": "$|$"}


def report_tables(comparison: Comparison) -> dict[str, pd.DataFrame]:
    tests = comparison.tests
    tables = {
        "main": _main_table(comparison),
        "mean_tests": tests_table(tests[tests["scope"] != "class"]),
        "class_aucs": _class_table(comparison),
        "class_tests": tests_table(tests[tests["scope"] == "class"]),
        "label_counts": _label_counts(comparison),
        "subgroups": _subgroups(comparison),
    }
    if any(run.fraction < 1 for run in comparison.study.runs):
        tables["label_efficiency"] = _label_efficiency(comparison)
    return tables


def _main_table(comparison: Comparison) -> pd.DataFrame:
    """The paper's Table VII. Each mean is headed by the classes that it really covers."""
    rows = []
    for method, aucs in comparison.study.aucs.items():
        means = {
            column_heading(scope, classes): _over_seeds(aucs, classes)
            for scope, classes in comparison.columns.items()
        }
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
            "test + / -": "{positives} / {negatives}".format(**counts[name]),
            **{method: _over_seeds(aucs, [name]) for method, aucs in comparison.study.aucs.items()},
        }
        for name in comparison.measured_classes
    )


def _label_counts(comparison: Comparison) -> pd.DataFrame:
    columns = {}
    for method, runs in comparison.study.by_method.items():
        counts = pd.concat([pd.DataFrame(run.metrics["training_counts"]) for run in runs])
        means = counts.groupby(level=0).mean()[comparison.measured_classes]
        nodules = pd.Series([run.metrics["training_nodules"] for run in runs]).mean()
        columns[method] = {
            "(nodules)": f"{nodules:.0f}",
            **{
                name: "{positives:.0f} / {negatives:.0f}".format(**mean)
                for name, mean in means.items()
            },
        }
    return pd.DataFrame(columns).reset_index(names="class")


def _subgroups(comparison: Comparison) -> pd.DataFrame:
    table = comparison.subgroups
    aucs = {method: table[method].map(mean_and_sd) for method in comparison.study.by_method}
    return table.assign(
        nodules=table["nodules"].astype(str), classes=table["classes"].map(_count), **aucs
    )


def _label_efficiency(comparison: Comparison) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "method": row.method,
            "share of patients": f"{row.train_fraction:g}",
            "labelled nodules": f"{row.nodules:.0f}",
            "seeds": str(row.seeds),
            "classes": _count(row.classes),
            "mean AUC": mean_and_sd(row.auc, row.sd),
        }
        for row in comparison.label_efficiency().itertuples()
    )
