"""AUC within groups of test nodules."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl.analysis.estimates import mean_auc_of
from nodule_pl.errors import InputError
from nodule_pl.runs.results import Run, Study
from nodule_pl.tables.format import AS_FOUND, TableFormat
from nodule_pl.tables.reading import find_table, read_table

DIAMETER_EDGES_MM = [6, 10, 20]
SLICE_EDGES_MM = [1, 2, 3, 5]
MAX_GROUPS = 12
# A class counts in a group that has this many of its positives, and of its negatives.
MIN_PER_VALUE = 3


def groupings(
    study: Study, columns: list[str], *, form: TableFormat = AS_FOUND
) -> dict[str, pd.Series]:
    """For each way of grouping, each test nodule's group, as ordered categories."""
    nodules = study.runs[0].test_nodules
    found = {
        "diameter (mm)": binned(pd.to_numeric(nodules["diameter_mm"]), DIAMETER_EDGES_MM),
        "slice spacing (mm)": binned(pd.to_numeric(nodules["slice_spacing_mm"]), SLICE_EDGES_MM),
    }
    if columns:
        current = current_nodules(study.runs[0], form)
        nodules = current.reindex(nodules.index).combine_first(nodules).loc[nodules.index]
    for column in columns:
        if form.name_of(column) not in nodules:
            raise InputError(f"compare.by names {column!r}, which is not a column of the nodules.")
        found[column] = _grouped(nodules[form.name_of(column)].fillna(""), column)
    return found


def current_nodules(run: Run, form: TableFormat) -> pd.DataFrame:
    """The cohort's table as it is now, since a column may have been added after the run."""
    if not (path := find_table(Path(run.provenance["cohort"]), "nodules")):
        return pd.DataFrame()
    table = read_table(path, ["nodule_id"], form=form)
    return table.drop_duplicates("nodule_id").set_index("nodule_id")


def subgroup_aucs(study: Study, grouped: dict[str, pd.Series], classes: list[str]) -> pd.DataFrame:
    """Per group and method, the `Estimate` of the mean AUC over the classes that it allows."""
    truth, rows = study.runs[0].truth[classes], []
    labelled = study.runs[0].truth.notna().any(axis=1)
    for grouping, groups in grouped.items():
        for group in groups[labelled].cat.remove_unused_categories().cat.categories:
            inside = (groups == group) & labelled
            counts = np.minimum((truth[inside] == 1).sum(), (truth[inside] == 0).sum())
            measurable = list(counts.index[counts >= MIN_PER_VALUE])
            aucs = {
                method: mean_auc_of(runs, measurable, among=inside)
                for method, runs in study.by_method.items()
            }
            sizes = {"nodules": inside.sum(), "classes": "|".join(measurable)}
            rows.append({"grouping": grouping, "group": group, **sizes, **aucs})
    return pd.DataFrame(rows, columns=["grouping", "group", "nodules", "classes", *study.by_method])


def binned(values: pd.Series, edges: list[float] | list[int]) -> pd.Series:
    between = [f"{low:g} to < {high:g}" for low, high in pairwise(edges)]
    names = [f"< {edges[0]:g}", *between, f"≥ {edges[-1]:g}"]
    return pd.cut(values, [-np.inf, *edges, np.inf], right=False, labels=names)


def _grouped(cells: pd.Series, column: str) -> pd.Series:
    """A column's own values or, where it has many and they are numbers, its quartiles."""
    if cells.nunique() <= MAX_GROUPS:
        return cells.replace("", "(empty)").astype("category")
    values = pd.to_numeric(cells.str.normalize("NFKC"), errors="coerce")
    if (values.isna() & (cells != "")).any():
        raise InputError(
            f"compare.by names {column!r}, which has {cells.nunique()} different values. "
            f"Name a column of numbers, or one with at most {MAX_GROUPS}."
        )
    quartiles = sorted(set(values.quantile([0.25, 0.5, 0.75], interpolation="nearest")))
    return binned(values, quartiles).cat.add_categories("(empty)").fillna("(empty)")
