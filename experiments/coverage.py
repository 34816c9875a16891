"""How often the 95% intervals hold the truth, on synthetic scores of clustered nodules.

    python -m experiments.coverage [REPEATS]

A patient's nodules share much of their labels and of their scores' errors, and the classes share
both too. Scores are normal within each label, so the true AUC and rates are known exactly.
"""

import sys
from dataclasses import dataclass
from math import isnan

import numpy as np
import pandas as pd
from scipy.stats import norm

from nodule_pl.training.intervals import Estimate, auc, mean_auc, proportion

# The shares of a label's or an error's variance: the patient's, the nodule's, and the class's own.
SHARES = np.array([0.5, 0.15, 0.35])


@dataclass(frozen=True)
class Finding:
    """`spread` is the standard deviation of the positives' scores. The negatives' is 1."""

    prevalence: float
    auc: float
    spread: float = 1

    @property
    def shift(self) -> float:
        return norm.ppf(self.auc) * np.hypot(1, self.spread)

    @property
    def threshold(self) -> float:
        return self.shift / 2

    def true_values(self) -> dict[str, float]:
        sensitivity = norm.cdf((self.shift - self.threshold) / self.spread)
        specificity = norm.cdf(self.threshold)
        hits, misses = self.prevalence * sensitivity, self.prevalence * (1 - sensitivity)
        clear, alarms = (1 - self.prevalence) * np.array([specificity, 1 - specificity])
        return {
            "AUC": self.auc,
            "sensitivity": sensitivity,
            "specificity": specificity,
            "PPV": hits / (hits + alarms),
            "NPV": clear / (clear + misses),
        }


FINDINGS = [
    Finding(0.5, 0.75),
    Finding(0.3, 0.9),
    Finding(0.2, 0.85, spread=1.5),
    Finding(0.1, 0.97),
    Finding(0.05, 0.8, spread=0.7),
    Finding(0.03, 0.9),
    Finding(0.02, 0.95, spread=1.5),
]


def clustered_normals(random: np.random.Generator, patients: np.ndarray) -> np.ndarray:
    """(findings, nodules), each standard normal."""
    of_patient = random.normal(size=(len(FINDINGS), patients.max() + 1))[:, patients]
    of_nodule, own = random.normal(size=len(patients)), random.normal(size=of_patient.shape)
    weights = np.sqrt(SHARES)
    return weights[0] * of_patient + weights[1] * of_nodule + weights[2] * own


def one_study(random: np.random.Generator, count: int, *, by_patient: bool) -> list[dict]:
    patients = np.repeat(np.arange(count), random.geometric(0.45, count))
    risks, errors = clustered_normals(random, patients), clustered_normals(random, patients)
    units = patients if by_patient else np.arange(len(patients))
    rows, aucs = [], {}
    for finding, risk, error in zip(FINDINGS, risks, errors, strict=True):
        present = risk < norm.ppf(finding.prevalence)
        scores = np.where(present, finding.shift + finding.spread * error, error)
        called = scores >= finding.threshold
        aucs[finding] = auc(scores, present, units)
        estimates = {"AUC": aucs[finding].estimate}
        among = {"sensitivity": present, "specificity": ~present, "PPV": called, "NPV": ~called}
        for name, chosen in among.items():
            estimates[name] = proportion(pd.Series(called == present)[chosen], pd.Series(units))
        truths = finding.true_values()
        row = {name: holds(estimate, truths[name]) for name, estimate in estimates.items()}
        name = f"{finding.prevalence:.0%} present, AUC {finding.auc}"
        rows.append({"class": name, "positives": present.sum(), **row})
    measured = [finding.auc for finding, found in aucs.items() if not isnan(found.estimate.value)]
    return [*rows, {"class": "mean", "AUC": holds(mean_auc([*aucs.values()]), np.mean(measured))}]


def holds(estimate: Estimate, truth: float) -> float:
    return np.nan if isnan(estimate.value) else 100.0 * (estimate.low <= truth <= estimate.high)


def coverage(patients: int, repeats: int, *, by_patient: bool = True) -> pd.DataFrame:
    """Percent of the studies whose interval held the truth, and their mean number of positives."""
    random = np.random.default_rng(patients)
    rows = [
        row for _ in range(repeats) for row in one_study(random, patients, by_patient=by_patient)
    ]
    return pd.DataFrame(rows).groupby("class", sort=False).mean()


def main(repeats: int = 2000) -> None:
    for patients, by_patient in [(50, True), (150, True), (600, True), (150, False)]:
        table = coverage(patients, repeats, by_patient=by_patient)
        print(f"\n{patients} patients" + ("" if by_patient else ", as if nodules were independent"))
        print(table.to_string(float_format="%.1f", na_rep="", index_names=False))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
