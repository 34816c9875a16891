"""The paper's baseline: an RBF support vector machine per label, on a bag of words."""

from dataclasses import dataclass
from itertools import product
from typing import Any, Self

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import precision_recall_curve
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.svm import SVC

from nodule_pl.console import track
from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.text.ja.tagger import tagger
from nodule_pl.text.settings import SvmSettings

Array = NDArray[np.float64]
# Decision values are squashed for display only: this is no calibration.
STEEPNESS = 4


@dataclass(frozen=True)
class SvmClassifier:
    """Label `c` scores `sigmoid(Σ_i weights[c, i] exp(-gammas[c] |x - bags[i]|²) + offsets[c])`."""

    words: list[str]
    bags: NDArray[np.int16]
    weights: Array
    gammas: Array
    offsets: Array

    def score(self, paragraphs: pd.Series) -> pd.DataFrame:
        counts = CountVectorizer(analyzer=_words, vocabulary=self.words).transform(paragraphs)
        distances = euclidean_distances(counts, self.bags, squared=True)
        decisions = np.tile(self.offsets, (len(paragraphs), 1))
        for gamma in np.unique(self.gammas):
            labels = self.gammas == gamma
            decisions[:, labels] += np.exp(-gamma * distances) @ self.weights[labels].T
        return pd.DataFrame(expit(decisions), paragraphs.index, REPORT_LABELS)

    def contents(self) -> dict[str, Any]:
        arrays = {
            name: torch.tensor(value) for name, value in vars(self).items() if name != "words"
        }
        return {"name": "svm", "words": self.words, "arrays": arrays}

    @classmethod
    def restore(cls, saved: dict[str, Any]) -> Self:
        arrays = {name: value.numpy() for name, value in saved["arrays"].items()}
        return cls(saved["words"], **arrays)


def train_svm(
    train: pd.DataFrame, val: pd.DataFrame, settings: SvmSettings, *, seed: int
) -> SvmClassifier:
    """Each label gets the C, γ and threshold with the best F1 on `val`."""
    train = train.sample(min(len(train), settings.max_reports), random_state=seed)
    counter = CountVectorizer(analyzer=_words)
    bags = counter.fit_transform(train["sentences"])
    distances = euclidean_distances(bags, squared=True)
    val_distances = euclidean_distances(counter.transform(val["sentences"]), bags, squared=True)

    count = len(REPORT_LABELS)
    # A label that `train` shows only one way keeps these, and is never stated.
    best_f1, weights = np.full(count, -1.0), np.zeros((count, len(train)))
    gammas, offsets = np.ones(count), np.full(count, -10.0)
    for gamma in track(
        settings.gamma_values, "Searching the SVM's grid", len(settings.gamma_values)
    ):
        kernel, val_kernel = np.exp(-gamma * distances), np.exp(-gamma * val_distances)
        for c, (place, label) in product(settings.c_values, enumerate(REPORT_LABELS)):
            if train[label].nunique() < 2:
                continue
            machine = SVC(C=c, kernel="precomputed").fit(kernel, train[label])
            f1, cut = _best_cut(machine.decision_function(val_kernel), val[label].to_numpy())
            if f1 >= best_f1[place]:
                best_f1[place], gammas[place], weights[place] = f1, gamma, 0
                weights[place, machine.support_] = STEEPNESS * machine.dual_coef_[0]
                offsets[place] = STEEPNESS * (machine.intercept_[0] - cut)
    words = counter.get_feature_names_out().tolist()
    return SvmClassifier(words, bags.toarray().astype(np.int16), weights, gammas, offsets)


def _words(sentences: list[str]) -> list[str]:
    return [word.surface for sentence in sentences for word in tagger()(sentence)]


def _best_cut(decisions: Array, truth: Array) -> tuple[float, float]:
    """The best F1, and a threshold for it half way between two examples."""
    if not truth.any():
        return float(-np.mean(decisions > 0)), 0.0
    precision, recall, cuts = precision_recall_curve(truth, decisions)
    f1 = (2 * precision * recall / np.maximum(precision + recall, 1e-12))[:-1]
    best = int(f1.argmax())
    return float(f1[best]), float(cuts[best] + cuts[max(best - 1, 0)]) / 2
