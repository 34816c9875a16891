"""Making scores into probabilities, and choosing where to call a finding, on validation labels.

What only fitting needs is imported there, so that prediction starts without it.
"""

from collections.abc import Collection

import numpy as np
import pandas as pd
from pydantic import PositiveFloat
from scipy.special import expit, logit

from nodule_pl.settings import Probability, Settings
from nodule_pl.training.metrics import SCORE_DECIMALS, label_counts

# Normal priors on the log of the slope and on the intercept, centred on changing nothing.
PRIOR_DEVIATIONS = np.array([0.5, 2.0])
EDGE = 10.0**-SCORE_DECIMALS


class Calibration(Settings):
    """Platt scaling: `sigmoid(slope * logit(score) + intercept)`. It keeps the scores' order."""

    slope: PositiveFloat
    intercept: float
    threshold: Probability

    def apply(self, scores: pd.Series) -> pd.Series:
        return expit(self.slope * _logits(scores) + self.intercept).round(SCORE_DECIMALS)

    def after(self, first: "Calibration | None") -> "Calibration":
        """The one line that does what `first` and then this one do."""
        if first is None:
            return self
        slope, intercept = self.slope * first.slope, self.slope * first.intercept + self.intercept
        return Calibration(slope=slope, intercept=intercept, threshold=self.threshold)


def calibrate(
    scores: pd.DataFrame, truth: pd.DataFrame, min_per_value: int
) -> dict[str, Calibration]:
    """For each scored class with `min_per_value` positives and as many negatives."""
    enough = label_counts(truth.where(scores.notna())).min(axis=1) >= min_per_value
    known = {name: truth[name].dropna() for name in enough.index[enough]}
    return {name: _fit(scores.loc[labels.index, name], labels) for name, labels in known.items()}


def calls(scores: pd.DataFrame, thresholds: dict[str, float]) -> pd.DataFrame:
    """1 where a score reaches its class's threshold, 0 where it does not, and NaN with none."""
    margins = scores - pd.Series(thresholds, dtype=float).reindex(scores.columns)
    return (margins >= 0).astype(float).where(margins.notna())


def uncalibrated_note(learned: list[str], calibrated: Collection[str]) -> list[str]:
    """A sentence, if any learned class has scores that are not probabilities."""
    raw = [name for name in learned if name not in calibrated]
    which = f" for {', '.join(raw)}" if calibrated else ""
    note = (
        f"Scores{which} are uncalibrated: they rank nodules, but are not probabilities and have "
        "no threshold. That needs more val nodules with image labels."
    )
    return [note] if raw else []


def _fit(scores: pd.Series, truth: pd.Series) -> Calibration:
    from scipy.optimize import minimize

    logits, signs = _logits(scores).to_numpy(), 2 * truth.to_numpy() - 1

    def cost(line: np.ndarray) -> float:
        surprise = np.logaddexp(0, -signs * (np.exp(line[0]) * logits + line[1])).sum()
        return float(surprise + 0.5 * ((line / PRIOR_DEVIATIONS) ** 2).sum())

    log_slope, intercept = minimize(cost, np.zeros(2)).x
    slope, intercept = round(float(np.exp(log_slope)), 4), round(float(intercept), 4)
    threshold = youden_threshold(expit(slope * logits + intercept), truth.to_numpy())
    return Calibration(slope=slope, intercept=intercept, threshold=round(threshold, SCORE_DECIMALS))


def youden_threshold(scores: np.ndarray, truth: np.ndarray) -> float:
    """Where sensitivity plus specificity is greatest, half way between two scores."""
    from sklearn.metrics import roc_curve

    false_rates, true_rates, cuts = roc_curve(truth, scores, drop_intermediate=False)
    best = 1 + np.argmax((true_rates - false_rates)[1:])  # The first cut calls nothing.
    return float(cuts[best : best + 2].mean())


def _logits(scores: pd.Series) -> pd.Series:
    return logit(scores.clip(EDGE, 1 - EDGE))
