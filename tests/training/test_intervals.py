import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit, logit
from scipy.stats import bootstrap
from sklearn.metrics import confusion_matrix, roc_auc_score
from statsmodels.stats.proportion import proportion_confint

from experiments.coverage import coverage
from nodule_pl.training.intervals import auc, mean_auc, proportion
from nodule_pl.training.metrics import auc_summary, call_rates


def clustered(patients, seed=0):
    """Scores with ties, labels and patients. A patient's nodules are much alike."""
    random = np.random.default_rng(seed)
    owners = np.repeat(np.arange(patients), random.integers(1, 6, patients))

    def noise():
        return 0.8 * random.normal(size=patients)[owners] + 0.6 * random.normal(size=len(owners))

    truth = (noise() > 0.5).astype(float)
    return (1.4 * truth + noise()).round(1), truth, owners


def wins(scores, truth):
    """Mann and Whitney's kernel, pair by pair."""
    return (np.sign(scores[truth == 1][:, None] - scores[truth == 0]) + 1) / 2


@pytest.mark.parametrize(("hits", "count"), [(0, 7), (7, 7), (1, 1), (3, 10), (81, 263)])
def test_independent_nodules_get_wilsons_interval(hits, count):
    found = proportion(pd.Series(np.arange(count) < hits), pd.Series(range(count)))
    assert found[1:] == pytest.approx(proportion_confint(hits, count, method="wilson"))


def test_a_clustered_proportion_matches_a_cluster_robust_regression():
    _, hits, owners = clustered(500)
    fitted = sm.OLS(hits, np.ones(len(hits))).fit(cov_type="cluster", cov_kwds={"groups": owners})
    found = proportion(pd.Series(hits), pd.Series(owners))
    assert found[1:] == pytest.approx(fitted.conf_int()[0], abs=0.002)


def test_independent_nodules_get_delongs_variance_and_nearly_his_interval():
    scores, truth, _ = clustered(150)
    pairs = wins(scores, truth)
    variance = sum(pairs.mean(axis).var(ddof=1) / pairs.shape[1 - axis] for axis in (0, 1))
    found, area = auc(scores, truth, range(len(truth))), roc_auc_score(truth, scores)
    assert (found.estimate.value, (found.influence**2).sum()) == pytest.approx((area, variance))
    reach = 1.96 * np.sqrt(variance) / (area * (1 - area))
    assert found.estimate[1:] == pytest.approx(
        expit(logit(area) + np.array([-reach, reach])), abs=0.003
    )


def test_clustered_aucs_and_their_mean_match_scipys_bootstrap_of_patients():
    first, truth, owners = clustered(200)
    second = first + np.random.default_rng(1).normal(size=len(first))
    kernels = np.array([wins(scores, truth) for scores in (first, second)])

    def areas(drawn):
        weights = np.bincount(drawn, minlength=200)[owners]
        positives, negatives = weights[truth == 1], weights[truth == 0]
        one, other = positives @ kernels @ negatives / positives.sum() / negatives.sum()
        return np.array([one, (one + other) / 2])

    expected = bootstrap([np.arange(200)], areas, n_resamples=3000, rng=0).confidence_interval
    aucs = [auc(scores, truth, owners) for scores in (first, second)]
    over_seeds = auc([first, second], truth, owners).estimate
    found = [aucs[0].estimate[1:], mean_auc(aucs)[1:], over_seeds[1:]]
    assert found == pytest.approx(np.transpose(expected)[[0, 1, 1]], abs=0.005)


@pytest.mark.parametrize("separation", [0, 100])
def test_copies_of_a_patients_nodules_add_no_certainty(separation):
    scores, truth, _ = clustered(12)
    scores, owners = scores + separation * truth, np.arange(len(truth))

    def both(copies):
        more = [pd.Series(np.repeat(values, copies)) for values in (scores, truth, owners)]
        return [*auc(*more).estimate, *proportion(more[0][more[1] == 1] > 0.5, more[2])]

    assert both(5) == pytest.approx(both(1))


def test_a_perfect_score_on_few_positives_is_far_from_certain():
    truth = np.arange(100) < 3
    found = auc(truth, truth, range(100))
    assert (found.estimate.value, found.estimate.high) == (1, 1)
    assert 0.5 < found.estimate.low < 0.8
    assert mean_auc([found]) == pytest.approx(found.estimate)


def test_the_stored_summaries_agree_with_scikit_learn_and_leave_the_undefined_undefined():
    values, labels, owners = clustered(40)
    scores = pd.DataFrame({"a": values, "unlabelled": values})
    truth = pd.DataFrame({"a": labels, "unlabelled": np.nan})
    truth.loc[:9, "a"] = np.nan
    summary = auc_summary(scores, truth, pd.Series(owners))
    assert summary["auc_interval"] == {"a": summary["mean_auc_interval"], "unlabelled": None}
    assert summary["mean_auc"] == pytest.approx(roc_auc_score(labels[10:], values[10:]))
    rates = call_rates((scores > 1).astype(float), truth, pd.Series(owners))
    tn, fp, fn, tp = confusion_matrix(labels[10:], values[10:] > 1).ravel()
    expected = {"true_positives": tp, "false_positives": fp, "false_negatives": fn}
    expected |= {"true_negatives": tn, "ppv": tp / (tp + fp), "npv": tn / (tn + fn)}
    expected |= {"sensitivity": tp / (tp + fn), "specificity": tn / (tn + fp)}
    assert {name: rates["a"][name] for name in expected} == pytest.approx(expected)
    assert rates["unlabelled"]["ppv_interval"] is None


def test_about_95_percent_of_simulated_intervals_hold_the_truth():
    held = coverage(100, repeats=80).drop(columns="positives").mean()
    assert held.between(93, 98).all()
