"""Simple models that learn from the same labels as the network, to show what it adds."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.base import BaseEstimator
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline

from nodule_pl.components import TARGET, build, parameters_of
from nodule_pl.errors import InputError
from nodule_pl.image.settings import BaselineSettings
from nodule_pl.training.metrics import SCORE_DECIMALS
from nodule_pl.training.targets import Targets

SCORING_METHODS = ["predict_proba", "decision_function"]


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
    for name, estimator in settings.others.items():
        models[name] = (build_baseline(estimator, seed), features)
    return {name: _scores(*pair, targets, scored) for name, pair in models.items()}


def build_baseline(component: Mapping[str, Any], seed: int) -> Any:
    model = build(component, random_state=seed)
    if not hasattr(model, "fit") or not any(hasattr(model, name) for name in SCORING_METHODS):
        raise InputError(f"{component[TARGET]} is no classifier. It needs fit, and predict_proba.")
    if isinstance(model, BaseEstimator):  # The steps of a pipeline have seeds of their own.
        unseeded = [
            name
            for name, value in model.get_params().items()
            if name.endswith("random_state") and value is None
        ]
        model.set_params(**dict.fromkeys(unseeded, seed))
    return model


def _weighting(model: Any, weights: pd.Series) -> dict[str, pd.Series]:
    if isinstance(model, Pipeline):
        step, last = model.steps[-1]
        return {f"{step}__{name}": weights for name in _weighting(last, weights)}
    return {"sample_weight": weights} if "sample_weight" in parameters_of(model.fit) else {}


def _scores(model: Any, features: pd.DataFrame, targets: Targets, scored: pd.Index) -> pd.DataFrame:
    scores = pd.DataFrame(np.nan, scored, targets.values.columns)
    for name in targets.known_classes if len(scored) else []:
        known = targets.values[name].dropna()
        weights = targets.weights.loc[known.index, name]
        model.fit(features.loc[known.index], known, **_weighting(model, weights / weights.max()))
        if hasattr(model, "predict_proba"):
            scores[name] = model.predict_proba(features.loc[scored])[:, 1]
        else:
            scores[name] = expit(model.decision_function(features.loc[scored]))
    return scores.round(SCORE_DECIMALS)
