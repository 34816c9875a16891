import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score, roc_auc_score

from nodule_pl.labels.f1 import f1_scores, f1_summary
from nodule_pl.training.metrics import auc_table, best_thresholds


@pytest.mark.parametrize("scale", [1, 200])
def test_auc_matches_scikit_learn_with_ties_and_unknowns(scale):
    random = np.random.default_rng(0)
    scores = pd.DataFrame({"a": random.random(90).round(1) * scale})
    truth = pd.DataFrame({"a": random.choice([0, 1, np.nan], 90)})
    known = truth["a"].notna()
    expected = roc_auc_score(truth["a"][known], scores["a"][known])
    assert auc_table(scores, truth).loc["a", "auc"] == pytest.approx(expected)


def test_an_undefined_auc_stays_undefined_and_keeps_its_counts():
    scores = pd.DataFrame({"one_value": [0.1, 0.9], "unscored": np.nan})
    table = auc_table(scores, pd.DataFrame({"one_value": [1, 1], "unscored": [0, 1]}))
    assert table["auc"].isna().all()
    assert table["positives"].tolist() == [2, 1]


def test_f1_matches_scikit_learn():
    predicted, truth = map(pd.DataFrame, np.random.default_rng(0).integers(0, 2, (2, 40, 3)))
    assert f1_scores(predicted, truth).tolist() == pytest.approx(
        f1_score(truth, predicted, average=None)
    )
    for average in ("micro", "macro"):
        expected = f1_score(truth, predicted, average=average)
        assert f1_summary(predicted, truth)[f"{average}_f1"] == pytest.approx(expected)


def test_each_label_gets_its_own_threshold():
    scores = pd.DataFrame({"shy": [0.1, 0.22], "bold": [0.78, 0.9], "unseen": [0.1, 0.2]})
    truth = pd.DataFrame({"shy": [0, 1], "bold": [0, 1], "unseen": [0, 0]})
    assert best_thresholds(scores, truth) == {"shy": 0.2, "bold": 0.8, "unseen": 0.5}
