from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.weightstats import ttost_ind

from nodule_pl.analysis.findings import finding, verdict
from nodule_pl.analysis.resampling import patient_resamples, weighted_auc
from nodule_pl.analysis.statistics import (
    compare_methods,
    equivalence_p,
    holm,
    student_p,
    table_classes,
)

TABLE_SEVEN = {
    "proposed": (0.848, 0.012),
    "supervised": (0.847, 0.006),
    "self_training": (0.856, 0.008),
    "manual": (0.855, 0.008),
    "combined": (0.877, 0.007),
}


def nine_seeds(mean, sd):
    return pd.Series(mean + sd * stats.zscore(np.arange(9), ddof=1))


@pytest.fixture
def table_seven_tests():
    aucs = {method: nine_seeds(*row).to_frame("solid") for method, row in TABLE_SEVEN.items()}
    return compare_methods(aucs, aucs, margin=0.02).query("scope == 'paper_8'")


def test_the_papers_table_seven(table_seven_tests):
    *others, combined = table_seven_tests.query("method_a == 'proposed'")["p_value"]
    assert others == pytest.approx([0.826, 0.116, 0.165], abs=0.0005)
    assert combined == pytest.approx(0.000011, abs=0.0000005)


def test_holm_worked_by_hand(table_seven_tests):
    ordered = table_seven_tests.sort_values("p_value")
    expected = (ordered["p_value"] * np.arange(10, 0, -1)).cummax().clip(upper=1)
    assert ordered["p_holm"].astype(float).tolist() == pytest.approx(expected.tolist())


def test_one_seed_or_no_variation_gives_no_p_value():
    assert np.isnan(student_p(pd.Series([0.8]), pd.Series([0.7, 0.6])))
    assert np.isnan(student_p(pd.Series([1.0, 1.0]), pd.Series([0.9, 0.9])))


def test_equivalence_matches_statsmodels_and_weakens_with_patient_noise():
    a, b = nine_seeds(0.848, 0.012), nine_seeds(0.855, 0.008)
    assert equivalence_p(a, b, 0, 0.02) == pytest.approx(ttost_ind(a, b, -0.02, 0.02)[0])
    assert equivalence_p(a, b, 0, 0.02) < 0.05 < equivalence_p(a, b, 0.01**2, 0.02)


def test_methods_are_compared_over_the_classes_that_both_have():
    narrow = pd.DataFrame({"solid": [0.8, 0.9]})
    aucs = {"proposed": narrow, "supervised": narrow.assign(spiculated=0.1, cavity=0.2)}
    tests = compare_methods(aucs, aucs, margin=0.02)
    assert tests[["classes", "difference"]].to_numpy().tolist() == [["solid", 0]] * 2
    assert table_classes(aucs) == {
        "paper_8": ["solid"],
        "all_11": ["spiculated", "solid", "cavity"],
    }


def test_holms_adjustment_matches_statsmodels():
    p_values = pd.Series([0.04, 0.01, 0.6, 0.04, 0.011, 0.7], [9, 3, 5, 1, 0, 2])
    assert holm(p_values) == multipletests(p_values, method="holm")[1].tolist()
    assert holm([]) == []


@pytest.mark.parametrize("shares", [(0.2, 0.6, 0.2), (0.6, 0.2, 0.2)])
def test_a_weighted_auc_matches_scikit_learn(shares):
    random = np.random.default_rng(0)
    scores, truth = random.random(60).round(1), random.choice([0, 1, np.nan], 60, p=shares)
    weights, known = random.integers(0, 4, (5, 60)).astype(float), ~np.isnan(truth)
    expected = [roc_auc_score(truth[known], scores[known], sample_weight=w[known]) for w in weights]
    assert weighted_auc(scores, truth, weights) == pytest.approx(expected)
    assert np.isnan(weighted_auc(scores, truth, (truth == 1)[None].astype(float)))


def test_a_patients_nodules_are_resampled_together():
    weights = patient_resamples(pd.Series(["a", "b", "a", "c"]), 200)
    assert (weights[:, 0] == weights[:, 2]).all()
    assert (weights[:, [0, 1, 3]].sum(axis=1) == 3).all()


@pytest.mark.parametrize(
    ("changes", "expected", "words"),
    [
        ({}, "higher", "a scored 0.030 higher than b"),
        ({"interval_low": -0.01}, "inconclusive", "neither to differ nor to be equivalent"),
        ({"p_holm": 0.2}, "inconclusive", "Holm p = 0.200"),
        ({"p_holm": 0.2, "p_equivalence": 0.01}, "equivalent", "equivalent within ±0.02"),
        ({"seeds_b": 1}, "too few seeds", "cannot be tested"),
    ],
)
def test_a_finding_claims_no_more_than_its_statistics(changes, expected, words):
    row = {"method_a": "a", "method_b": "b", "classes": "solid|cavity", "margin": 0.02}
    row |= {"seeds_a": 9, "seeds_b": 9}
    row |= {"difference": 0.03, "interval_low": 0.01, "interval_high": 0.05}
    test = SimpleNamespace(**row | {"p_holm": 0.001, "p_equivalence": 0.9} | changes)
    assert verdict(test) == expected
    assert words in finding(test)
