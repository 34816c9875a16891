"""Simple models that learn from the same labels as the network, to show what it adds."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression

from nodule_pl.image.settings import BaselineSettings
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.training.scoring import SCORE_DECIMALS
from nodule_pl.training.targets import Targets


def baseline_scores(
    features: pd.DataFrame,
    targets: Targets,
    scored: pd.Index,
    settings: BaselineSettings,
    *,
    seed: int,
) -> dict[str, pd.DataFrame]:
    """Each baseline's scores for the `scored` nodules. The first feature is the diameter."""
    trees = ExtraTreesClassifier(
        settings.trees, min_samples_leaf=settings.min_leaf, random_state=seed
    )
    models = {
        "trees": (trees, features),
        "diameter": (LogisticRegression(), np.log(features.iloc[:, :1])),
    }
    return {name: _scores(*each, targets, scored) for name, each in models.items()}


def _scores(model: Any, features: pd.DataFrame, targets: Targets, scored: pd.Index) -> pd.DataFrame:
    scores = pd.DataFrame(np.nan, scored, IMAGE_CLASSES)
    for name in targets.known_classes if len(scored) else []:
        known = targets.values[name].dropna()
        weights = targets.weights.loc[known.index, name]
        model.fit(features.loc[known.index], known, sample_weight=weights / weights.max())
        scores[name] = model.predict_proba(features.loc[scored])[:, 1]
    return scores.round(SCORE_DECIMALS)
