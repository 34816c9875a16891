"""Putting each comparison into a sentence that claims no more than its statistics do."""

from math import isnan
from typing import Any

import pandas as pd

from nodule_pl.analysis.statistics import ALPHA


def verdict(test: Any) -> str:
    """For a row of `compare_methods`. A difference must hold over both seeds and patients."""
    if min(test.seeds_a, test.seeds_b) < 2:
        return "too few seeds"
    beyond_patients = test.interval_low > 0 or test.interval_high < 0
    if test.p_holm < ALPHA and beyond_patients:
        return "higher" if test.difference > 0 else "lower"
    return "equivalent" if test.p_equivalence < ALPHA else "inconclusive"


def finding(test: Any) -> str:
    a, b, size = test.method_a, test.method_b, f"{abs(test.difference):.3f}"
    margin = f"±{test.margin:g}"
    small = f", which is within the margin of {margin}" if test.p_equivalence < ALPHA else ""
    claim = {
        "higher": f"{a} scored {size} higher than {b}{small}",
        "lower": f"{a} scored {size} lower than {b}{small}",
        "equivalent": f"{a} and {b} were equivalent within {margin}",
        "inconclusive": f"{a} and {b} were shown neither to differ nor to be equivalent",
        "too few seeds": f"{a} and {b} cannot be tested without two seeds of each",
    }[verdict(test)]
    return (
        f"{claim} (difference {test.difference:+.3f} over {test.classes.count('|') + 1} classes, "
        f"95% interval {format_interval(test)}; Holm p {_related(test.p_holm)}, "
        f"equivalence p {_related(test.p_equivalence)})."
    )


def widest_means(tests: pd.DataFrame) -> pd.DataFrame:
    """For each pair, the test of the mean over the most classes."""
    return tests[tests["scope"] != "class"].drop_duplicates(["method_a", "method_b"], keep="last")


def findings(tests: pd.DataFrame) -> list[str]:
    """The first method against each other one, on the widest mean that the two share."""
    means = widest_means(tests)
    if means.empty:
        return ["There is nothing to test: that needs two methods with a measured class in common."]
    of_first = means[means["method_a"] == means["method_a"].iloc[0]]
    return [finding(test) for test in of_first.itertuples()]


def format_p(p: float) -> str:
    return "–" if isnan(p) else "< 0.001" if p < 0.001 else f"{p:.3f}"


def format_interval(test: Any) -> str:
    return f"[{test.interval_low:+.3f}, {test.interval_high:+.3f}]"


def _related(p: float) -> str:
    return "undefined" if isnan(p) else format_p(p) if p < 0.001 else f"= {format_p(p)}"
