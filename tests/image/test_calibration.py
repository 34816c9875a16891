import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from nodule_pl.image.calibration import calibrate, calls, youden_threshold
from nodule_pl.training.metrics import call_rates


def test_with_many_labels_it_is_logistic_regression():
    random = np.random.default_rng(0)
    logits = random.normal(-1, 2, 20_000)
    truth = random.random(len(logits)) < expit(0.6 * logits + 1)
    line = calibrate(pd.DataFrame({"a": expit(logits)}), pd.DataFrame({"a": truth * 1.0}), 5)["a"]
    expected = LogisticRegression(C=1e6).fit(logits[:, None], truth)
    assert (line.slope, line.intercept) == pytest.approx(
        (expected.coef_.item(), expected.intercept_.item()), abs=0.005
    )


@given(st.lists(st.floats(0, 1), min_size=10, max_size=10))
def test_no_labels_can_reverse_the_order_of_scores(values):
    scores, truth = pd.DataFrame({"a": values}), pd.DataFrame({"a": [0.0, 1.0] * 5})
    calibrated = calibrate(scores, truth, 5)["a"].apply(scores["a"].sort_values())
    assert calibrated.is_monotonic_increasing
    assert calibrated.between(0, 1).all()


def test_a_class_with_few_labels_or_no_scores_is_left_alone():
    scores = pd.DataFrame({"enough": 0.4, "few": 0.4, "unlearned": np.nan}, range(5))
    truth = pd.DataFrame({name: [1, 1, 0, 0, None] for name in scores}, dtype=float)
    truth.loc[0, "few"] = np.nan
    assert list(calibrate(scores, truth, 2)) == ["enough"]


def test_the_threshold_lies_in_the_gap_with_the_best_sensitivity_plus_specificity():
    scores, truth = np.array([0.1, 0.2, 0.3, 0.5, 0.6, 0.9]), np.array([0, 0, 0, 1, 0, 1])
    assert youden_threshold(scores, truth) == pytest.approx(0.4)
    called = calls(pd.DataFrame({"a": scores, "b": scores}), {"a": 0.4})
    assert called["b"].isna().all()
    (rates,) = call_rates(called, pd.DataFrame({"a": truth, "b": truth})).values()
    assert (rates["sensitivity"], rates["specificity"]) == (1, 0.75)
