"""The report's part on what the network adds to simple models."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from nodule_pl.analysis.comparison import Comparison
from nodule_pl.analysis.findings import format_interval, format_p, verdict, widest_means
from nodule_pl.pages.figures import draw_intervals
from nodule_pl.pages.style import PALETTE, panels
from nodule_pl.pages.tables import class_intervals, mean_and_sd, tests_table

MIN_AUC_SPAN = 0.1


def baseline_tables(comparison: Comparison) -> dict[str, pd.DataFrame]:
    tests, baselines = comparison.baseline_tests, comparison.study.baselines
    if tests.empty:
        return {}
    others = {
        name: _against(comparison, name).set_index("method_a")["mean_b"]
        for name in baselines
        if name != "trees"
    }
    main = pd.DataFrame(
        {
            "labels": comparison.study.titles[test.method_a],
            "classes": str(test.classes.count("|") + 1),
            "network": mean_and_sd(test.mean_a, test.sd_a),
            "trees": mean_and_sd(test.mean_b, test.sd_b),
            **{name: mean_and_sd(means.get(test.method_a)) for name, means in others.items()},
            "network - trees": f"{test.difference:+.3f}",
            "95% interval": format_interval(test),
            "Holm p": format_p(test.p_holm),
            "network is": verdict(test),
        }
        for test in _against(comparison, "trees").itertuples()
    )
    intervals = {name: class_intervals(comparison, study) for name, study in baselines.items()}
    by_class = pd.concat(intervals, names=["baseline"]).fillna("–")
    return {
        "baselines": main,
        "baseline_intervals": by_class.reset_index("baseline"),
        "baseline_class_tests": tests_table(tests[tests["scope"] == "class"]),
    }


def against_trees(comparison: Comparison) -> Figure:
    tests = _against(comparison, "trees")
    figure, (left, right) = panels(2, columns=2, height=0.5 + 0.3 * len(tests))
    rows = np.arange(len(tests))
    sides = [("a", "network", "o", PALETTE[0]), ("b", "extra trees", "s", "#888")]
    for offset, (side, label, marker, colour) in zip((-0.13, 0.13), sides, strict=True):
        means, spread = tests[f"mean_{side}"], tests[f"sd_{side}"].fillna(0)
        left.errorbar(means, rows + offset, xerr=spread, fmt=marker, color=colour, label=label)
    left.set_yticks(rows, tests["method_a"].map(comparison.study.titles))
    left.set_xlabel("mean test AUC ± s.d. over seeds")
    left.grid(axis="x")
    low, high = left.get_xlim()
    middle, reach = (low + high) / 2, max(high - low, MIN_AUC_SPAN) / 2
    left.set_xlim(middle - reach, middle + reach)
    draw_intervals(right, tests)
    right.set(xlabel="network − trees, with its 95% interval over patients", yticks=[])
    left.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    left.set_ylim(right.get_ylim())
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def _against(comparison: Comparison, baseline: str) -> pd.DataFrame:
    tests = widest_means(comparison.baseline_tests)
    return tests[tests["method_b"] == baseline]
