"""95% intervals that count patients, since one patient's nodules are not independent.

Both kinds are score intervals: they hold each value from which the estimate lies within 1.96 of
that value's own standard errors. So they stay within 0 and 1, and keep a width at either end.
experiments/coverage.py measures how often they hold the truth.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isnan, nan, sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import brentq
from scipy.stats import norm, rankdata

Array = NDArray[np.float64]
Z = float(norm.ppf(0.975))
# A variance that is measured from a few errors is mostly too small. It is therefore averaged with
# what the patients' number alone implies, which counts for this many errors.
PRIOR_ERRORS = 0.5
EDGE = 1e-9


class Estimate(NamedTuple):
    value: float = nan
    low: float = nan
    high: float = nan

    @classmethod
    def stored(cls, value: float | None, interval: Sequence[float] | None) -> "Estimate":
        """From `metrics.json`, where an older run has no interval."""
        return cls() if value is None else cls(value, *(interval or ()))

    def text(self, decimals: int = 3, *, missing: str = "–") -> str:
        if isnan(self.value):
            return missing
        if isnan(self.low):
            return f"{self.value:.{decimals}f}"
        return f"{self.value:.{decimals}f} ({self.limits(decimals)})"

    def limits(self, decimals: int = 3) -> str:
        return "–" if isnan(self.low) else f"{self.low:.{decimals}f}–{self.high:.{decimals}f}"


@dataclass(frozen=True)
class Auc:
    """`influence` is how far each patient pulls the AUC. Its squares sum to the variance."""

    estimate: Estimate
    influence: Array


def proportion(hits: pd.Series, patients: pd.Series) -> Estimate:
    """Wilson's interval, on the number of independent nodules that these are worth.

    Both are by nodule. A nodule may have several `hits`, such as one for each seed.
    """
    if hits.empty:
        return Estimate()
    codes = pd.factorize(patients.loc[hits.index])[0]
    share, sizes = float(hits.mean()), np.bincount(codes)
    spread, fewest = share * (1 - share), _effective_patients(sizes)
    influence = np.bincount(codes, hits.to_numpy(float) - share) / len(hits)
    measured = float(influence @ influence) * _unbiasing(len(sizes))
    worth = fewest / _moderated(measured, spread / fewest, errors=fewest * spread)
    worth = float(np.clip(worth, fewest, hits.index.nunique()))
    return _score_interval(share, lambda value: value * (1 - value) / worth)


def auc(scores: ArrayLike, truth: ArrayLike, patients: ArrayLike) -> Auc:
    """With a row of `scores` for each of several models, the mean of their AUCs.

    The variance is DeLong's, summed by patient (Obuchowski 1997). It changes with the AUC as Hanley
    and McNeil's does, in Newcombe's symmetrical form (2006). Unknown (NaN) truth is left out.
    """
    codes, distinct = pd.factorize(np.asarray(patients))
    truth = np.asarray(truth, dtype=float)
    known = ~np.isnan(truth)
    scores, codes = np.atleast_2d(np.asarray(scores, dtype=float))[:, known], codes[known]
    present, influence = truth[known] == 1, np.zeros(len(distinct))
    if present.all() or not present.any() or np.isnan(scores).any():
        return Auc(Estimate(), influence)

    ranks, counts = rankdata(scores, axis=1), []
    value = float((ranks[:, present].mean() - (present.sum() + 1) / 2) / (~present).sum())
    for side, sign in ((present, 1), (~present, -1)):
        # The share of the other side that each nodule outscores.
        beaten = (ranks[:, side] - rankdata(scores[:, side], axis=1)).mean(axis=0) / (~side).sum()
        sizes = np.bincount(codes[side])
        pulls = np.bincount(codes[side], beaten - beaten.mean(), len(distinct)) / side.sum()
        influence += sign * pulls * sqrt(_unbiasing(int(np.count_nonzero(sizes))))
        counts.append(_effective_patients(sizes))

    def implied(area: float) -> float:
        shape = (1 - area) / (2 - area) + area / (1 + area)
        return area * (1 - area) * (1 + (sum(counts) / 2 - 1) * shape) / (counts[0] * counts[1])

    errors = min(counts) * value * (1 - value)
    scale = _moderated(float(influence @ influence), implied(value), errors=errors)
    return Auc(_score_interval(value, lambda area: scale * implied(area)), influence)


def mean_auc(aucs: Sequence[Auc]) -> Estimate:
    """Over the classes that were measured, on the same patients.

    The classes' intervals add up as their errors do, by how those go together. Each is also off
    centre, away from 0 or 1, which counts in full only as far as all the classes err together.
    """
    measured = [area for area in aucs if not isnan(area.estimate.value)]
    if not measured:
        return Estimate()
    values, lows, highs = np.transpose([area.estimate for area in measured])
    influences = np.array([area.influence for area in measured])
    units = influences / np.maximum(np.linalg.norm(influences, axis=1, keepdims=True), EDGE)
    correlation = units @ units.T
    np.fill_diagonal(correlation, 1)
    reaches, offsets = (highs - lows) / 2, (highs + lows) / 2 - values
    together = correlation @ reaches
    squared = max(float(reaches @ together), EDGE)
    mean, reach = float(values.mean()), sqrt(squared) / len(measured)
    centre = mean + float(np.clip(offsets @ together**2 / squared / len(measured), -reach, reach))
    # It can reach no further than if every class were at its own limit.
    low, high = max(centre - reach, lows.mean()), min(centre + reach, highs.mean())
    return Estimate(mean, float(low), float(high))


def _effective_patients(sizes: NDArray[np.intp]) -> float:
    """What the nodules are worth if all of a patient's are alike (Kish)."""
    return float(sizes.sum() ** 2 / (sizes**2).sum())


def _unbiasing(count: int) -> float:
    return count / max(count - 1, 1)


def _moderated(measured: float, implied: float, *, errors: float) -> float:
    """The ratio of the two variances, drawn towards 1 where few errors lie behind it."""
    ratio = measured / implied if implied > 0 else 1
    return (errors * ratio + PRIOR_ERRORS) / (errors + PRIOR_ERRORS)


def _score_interval(estimate: float, variance_at: Callable[[float], float]) -> Estimate:
    def excess(value: float) -> float:
        return (estimate - value) ** 2 - Z**2 * variance_at(value)

    inside = min(max(estimate, EDGE), 1 - EDGE)
    low = brentq(excess, 0, inside) if estimate > EDGE else 0.0
    high = brentq(excess, inside, 1) if estimate < 1 - EDGE else 1.0
    return Estimate(estimate, low, high)
