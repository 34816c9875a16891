"""Assigning a report's lesions to a scan's candidates, all at once."""

from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.special import softmax

from nodule_pl.cohort.reasons import Reason
from nodule_pl.detection.nodule import Nodule
from nodule_pl.locating.clues import Clues
from nodule_pl.scans.geometry import Array

# The weight of "it is none of the candidates", on the scale of a candidate's odds times its fit.
NONE_WEIGHT = 1.0
# Once a candidate is surely a nodule, a higher probability makes it no likelier to be reported.
HIGHEST_ODDS = 5
CONSIDERED, IMPOSSIBLE = 6, -1e6


@dataclass(frozen=True)
class Choice:
    """A lesion's best candidates, each with the confidence that it is the one."""

    ranked: list[tuple[Nodule, float]] = field(default_factory=list)
    none: float = 1

    @property
    def confidence(self) -> float:
        return self.ranked[0][1] if self.ranked else 0

    @property
    def doubt(self) -> Reason:
        rivals = sum(confidence for _, confidence in self.ranked[1:])
        return Reason.SEVERAL_FIT if rivals > self.none else Reason.NO_FIT


def choose(lesions: list[Clues], candidates: list[Nodule]) -> list[Choice]:
    """No candidate goes to two lesions. A confidence compares the best whole assignment in which
    the lesion has that candidate with the best ones in which it has another, or none."""
    probabilities = np.array([candidate.probability for candidate in candidates])
    odds = probabilities / (1 - probabilities + 1 / HIGHEST_ODDS)
    fits = np.reshape(
        [clues.fit(candidate) for clues in lesions for candidate in candidates],
        (len(lesions), len(candidates)),
    )
    nones = np.where(np.eye(len(lesions)), np.log(NONE_WEIGHT), IMPOSSIBLE)
    scores = np.hstack([np.log((fits * odds).clip(min=1e-12)), nones])
    choices = []
    for row in range(len(lesions)):
        best = np.argsort(-scores[row, : len(candidates)], kind="stable")[:CONSIDERED]
        totals = [_best_total(scores, row, column) for column in [*best, len(candidates) + row]]
        *confidences, none = softmax(totals).tolist()
        ranked = zip((candidates[column] for column in best), confidences, strict=True)
        choices.append(Choice(sorted(ranked, key=lambda pair: -pair[1]), none))
    return choices


def _best_total(scores: Array, row: int, column: int) -> float:
    others = np.delete(np.delete(scores, row, axis=0), column, axis=1)
    return float(scores[row, column] + others[linear_sum_assignment(others, maximize=True)].sum())
