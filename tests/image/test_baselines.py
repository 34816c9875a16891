import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from nodule_pl.image.baselines import baseline_scores
from nodule_pl.image.settings import BaselineSettings
from nodule_pl.labels.lung import IMAGE_CLASSES
from nodule_pl.training.targets import Targets


def test_the_trees_see_every_feature_and_the_diameter_learns_its_direction():
    features = pd.DataFrame(np.random.default_rng(0).uniform(3, 30, (300, 3)))
    truth = pd.DataFrame({"calcification": features[0] < 10, "solid": features[2] > 15})
    labels = truth[:200].astype(float).reindex(columns=IMAGE_CLASSES)
    settings, held_out = BaselineSettings(trees=20, min_leaf=2), features.index[200:]
    scores = baseline_scores(features, Targets.certain(labels), held_out, settings, seed=0)

    def auc(baseline, name):
        return roc_auc_score(truth[name][200:], scores[baseline][name])

    assert auc("diameter", "calcification") == 1
    assert auc("diameter", "solid") == pytest.approx(0.5, abs=0.2)
    assert auc("trees", "solid") > 0.97
    assert scores["trees"]["cavity"].isna().all()
