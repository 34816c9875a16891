"""The nodules that a scan may hold, each outlined, measured and placed in the lungs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from scipy.special import expit, logit

from nodule_pl.detection import finder, outlining
from nodule_pl.detection.finder import Spot
from nodule_pl.detection.lungs import Lungs
from nodule_pl.detection.nodule import CENTRE_COLUMNS, Nodule
from nodule_pl.detection.outlining import CPU, USUAL_MM, outline, with_outline_of
from nodule_pl.errors import InputError
from nodule_pl.scans.isotropic import Grid

# A logistic model of being a nodule, from the networks' logits.
# experiments/locator/measure.py fits it.
OUTLINER_WEIGHT, FINDER_WEIGHT, INTERCEPT = 0.76, 0.17, -5.55
MIN_PROBABILITY, BEYOND_LUNG_MM = 0.002, 6
# Two outlines are one nodule's if their centres lie within this share of the larger diameter, and
# neither is under `SAME_SIZE` of the other.
SAME_PLACE, SAME_SIZE = 0.4, 0.4
# A mass is found in pieces too. Such a piece is no nodule of its own if the whole is this likely.
CONVINCING = 0.3
SMALL_MM = 12


@dataclass(frozen=True)
class Weights:
    finder: Path = finder.WEIGHTS
    outliner: Path = outlining.WEIGHTS


SHIPPED = Weights()


def find_candidates(grid: Grid, lungs: Lungs, device: torch.device = CPU) -> list[Nodule]:
    """The likeliest come first."""
    return weighed(outlined_spots(grid, lungs, device), lungs)


def outlined_spots(
    grid: Grid, lungs: Lungs, device: torch.device = CPU, weights: Weights = SHIPPED
) -> list[tuple[Spot, Nodule]]:
    spots = finder.find_spots(grid, lungs, device, weights.finder)
    guesses = [Nodule(spot.centre_lps_mm, spot.diameter_mm) for spot in spots]
    outlined = outline(grid, guesses, stop_early=True, device=device, weights=weights.outliner)
    return [*zip(spots, outlined, strict=True)]


def weighed(spots: list[tuple[Spot, Nodule]], lungs: Lungs) -> list[Nodule]:
    found = []
    for spot, nodule in spots:
        evidence = OUTLINER_WEIGHT * logit(nodule.probability) + FINDER_WEIGHT * spot.logit
        probability = float(expit(evidence + INTERCEPT))
        # An outline may have wandered into the gut or the wall.
        (beyond_mm,) = lungs.distances_mm(nodule.centre_lps_mm[None])
        if probability >= MIN_PROBABILITY and beyond_mm <= BEYOND_LUNG_MM + nodule.diameter_mm / 3:
            found.append(_as_candidate(nodule, lungs, probability))
    return distinct(found)


def weighted_probability(nodule: Nodule) -> float:
    """The larger a lesion, the worse it is to miss."""
    return nodule.probability * max(nodule.diameter_mm / SMALL_MM, 1)


def given_candidates(
    table: pd.DataFrame, grid: Grid, lungs: Lungs, device: torch.device = CPU
) -> list[Nodule]:
    """From a user's detector. Its centres and diameters stand, or else they are measured."""
    if absent := [name for name in CENTRE_COLUMNS if name not in table and len(table)]:
        raise InputError(f"the detector gave no column {', '.join(absent)}. Return it.")
    rows = table.reindex(columns=[*CENTRE_COLUMNS, "diameter_mm", "score"]).astype(float)
    rows["score"] = rows["score"].fillna(1)
    if rows[CENTRE_COLUMNS].isna().any(axis=None) or not rows["score"].between(0, 1).all():
        raise InputError(
            "the detector gave an empty position, or a score outside 0 to 1. Correct it."
        )
    guesses = [*map(Nodule.of, rows.fillna({"diameter_mm": USUAL_MM}).to_dict("records"))]
    outlined, has_diameter = outline(grid, guesses, device=device), rows["diameter_mm"].notna()
    return distinct(
        _as_candidate(with_outline_of(found, guess) if is_given else found, lungs, score)
        for guess, found, is_given, score in zip(
            guesses, outlined, has_diameter, rows["score"], strict=True
        )
    )


def distinct(candidates: Iterable[Nodule]) -> list[Nodule]:
    kept: list[Nodule] = []
    for nodule in sorted(candidates, key=lambda candidate: -candidate.probability):
        if not any(_is_same(nodule, other) for other in kept):
            kept.append(nodule)
    return [nodule for nodule in kept if not any(_is_piece(nodule, whole) for whole in kept)]


def _as_candidate(nodule: Nodule, lungs: Lungs, probability: float) -> Nodule:
    return replace(
        nodule,
        centre_lps_mm=nodule.centre_lps_mm.round(2),
        diameter_mm=round(float(nodule.diameter_mm), 1),
        probability=probability,
        position=lungs.position(nodule.centre_lps_mm),
    )


def _apart(nodule: Nodule, other: Nodule) -> float:
    """In diameters of the larger."""
    distance_mm = np.linalg.norm(nodule.centre_lps_mm - other.centre_lps_mm)
    return float(distance_mm / max(nodule.diameter_mm, other.diameter_mm))


def _is_same(nodule: Nodule, other: Nodule) -> bool:
    smaller, larger = sorted([nodule.diameter_mm, other.diameter_mm])
    return _apart(nodule, other) < SAME_PLACE and smaller >= SAME_SIZE * larger


def _is_piece(nodule: Nodule, whole: Nodule) -> bool:
    is_inside = nodule.diameter_mm < whole.diameter_mm and _apart(nodule, whole) < SAME_PLACE
    return is_inside and whole.probability >= max(CONVINCING, nodule.probability / 2)
