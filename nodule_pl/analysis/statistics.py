"""Whether two methods differ, are equivalent, or cannot be told apart."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from math import inf, nan

import numpy as np
import pandas as pd
from scipy import stats

from nodule_pl.labels.lung import IMAGE_CLASSES, PRESENT_ONLY_CLASSES

ALPHA = 0.05
PAPERS_CLASSES = [name for name in IMAGE_CLASSES if name not in PRESENT_ONLY_CLASSES]
ClassSets = dict[str, list[str]]
TEST_COLUMNS = [
    *["method_a", "method_b", "scope", "classes", "seeds_a", "seeds_b"],
    *["mean_a", "sd_a", "mean_b", "sd_b", "difference", "p_value", "p_holm"],
    *["interval_low", "interval_high", "margin", "p_equivalence"],
]


def class_sets(classes: list[str]) -> ClassSets:
    """What to average over, narrowest first: the paper's eight, if they are there, and then all."""
    papers = {"paper_8": PAPERS_CLASSES} if {*PAPERS_CLASSES} <= {*classes} else {}
    return papers | {f"all_{len(classes)}": classes}


def compare_methods(
    aucs: Mapping[str, pd.DataFrame],
    resampled: Mapping[str, pd.DataFrame],
    *,
    margin: float,
    classes: list[str] = IMAGE_CLASSES,
    pairs: list[tuple[str, str]] | None = None,
) -> pd.DataFrame:
    """One row for each of `pairs`, by default all, and each scope: a mean over classes, or one.

    Per method, `aucs` has a row for each seed, and `resampled` a row for each resample of the
    test patients, the same ones for every method. Both have a column for each class.
    """
    rows, sets = [], class_sets(classes)
    for a, b in pairs or combinations(aucs, 2):
        for scope, among in _scopes([name for name in aucs[a] if name in aucs[b]], sets):
            seeds_a, seeds_b = (aucs[method][among].mean(axis=1) for method in (a, b))
            differences = (resampled[a][among] - resampled[b][among]).mean(axis=1)
            rows.append(
                {
                    "method_a": a,
                    "method_b": b,
                    "scope": scope,
                    "classes": "|".join(among),
                    **_describe(seeds_a, "a"),
                    **_describe(seeds_b, "b"),
                    "difference": seeds_a.mean() - seeds_b.mean(),
                    "p_value": student_p(seeds_a, seeds_b),
                    "interval_low": differences.quantile(ALPHA / 2),
                    "interval_high": differences.quantile(1 - ALPHA / 2),
                    "margin": margin,
                    "p_equivalence": equivalence_p(seeds_a, seeds_b, differences.var(), margin),
                }
            )
    tests = pd.DataFrame(rows, columns=TEST_COLUMNS)
    for _, family in tests["p_value"].dropna().groupby(tests["scope"]):
        tests.loc[family.index, "p_holm"] = holm(family)
    return tests


def holm(p_values: Iterable[float]) -> list[float]:
    """Holm's adjustment. That of statsmodels collects the garbage each time, which is slow."""
    rising = pd.Series(p_values, dtype=float).reset_index(drop=True).sort_values()
    adjusted = (rising * np.arange(len(rising), 0, -1)).cummax().clip(upper=1)
    return [*adjusted.sort_index()]


def student_p(a: pd.Series, b: pd.Series) -> float:
    """Student's two-tailed test. NaN without two seeds each, or where no seed differs."""
    if min(len(a), len(b)) < 2 or a.nunique() == b.nunique() == 1:
        return nan
    return float(
        stats.ttest_ind_from_stats(a.mean(), a.std(), len(a), b.mean(), b.std(), len(b)).pvalue
    )


def equivalence_p(a: pd.Series, b: pd.Series, patient_variance: float, margin: float) -> float:
    """Two one-sided tests that the means lie within `margin` of each other.

    The variance of the difference is that between seeds, pooled, plus that from resampling
    patients. The degrees of freedom are Satterthwaite's, taking the latter as known.
    """
    if min(len(a), len(b)) < 2:
        return nan
    freedom: float = len(a) + len(b) - 2
    pooled = ((len(a) - 1) * a.var() + (len(b) - 1) * b.var()) / freedom
    seed_variance = pooled * (1 / len(a) + 1 / len(b))
    variance = seed_variance + patient_variance
    if not variance > 1e-20:
        return nan
    freedom = freedom * (variance / seed_variance) ** 2 if seed_variance else inf
    return float(stats.t.sf((margin - abs(a.mean() - b.mean())) / np.sqrt(variance), freedom))


def table_classes(aucs: Mapping[str, pd.DataFrame], sets: ClassSets | None = None) -> ClassSets:
    """The classes behind each column of the main table, so that a column compares like with like.

    A wider column covers the methods that have any class beyond the narrower one's.
    """
    columns: ClassSets = {}
    narrower: set[str] = set()
    for scope, members in (sets or class_sets(IMAGE_CLASSES)).items():
        tables = [table for table in aucs.values() if {*table} - narrower or not narrower]
        classes = [name for name in members if all(name in table for table in tables)]
        if tables and classes and classes not in columns.values():
            columns[scope] = classes
        narrower = {*members}
    return columns


def _scopes(shared: list[str], sets: ClassSets) -> Iterator[tuple[str, list[str]]]:
    narrower: list[str] = []
    for scope, members in sets.items():
        if (classes := [name for name in shared if name in members]) != narrower:
            yield scope, classes
        narrower = classes
    for name in shared:
        yield "class", [name]


def _describe(seeds: pd.Series, side: str) -> dict[str, float]:
    return {f"seeds_{side}": len(seeds), f"mean_{side}": seeds.mean(), f"sd_{side}": seeds.std()}
