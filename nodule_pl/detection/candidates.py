"""The nodules that a scan may hold, each outlined, measured and placed in the lungs."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from scipy.special import expit

from nodule_pl.detection import finder, outlining
from nodule_pl.detection.finder import Spot
from nodule_pl.detection.lungs import Lungs
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.detection.outlining import CPU, USUAL_MM, Outline, outline
from nodule_pl.errors import InputError
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.isotropic import Grid

# A logistic model of being a nodule, from the networks' logits.
# experiments/locator/measure.py fits it.
OUTLINER_WEIGHT, FINDER_WEIGHT, INTERCEPT = 0.76, 0.17, -5.55
LEAST_CHANCE, BEYOND_LUNG_MM = 0.002, 6
# Two outlines are one nodule's if their centres lie within this share of the larger diameter, and
# neither is under `SAME_SIZE` of the other.
SAME_PLACE, SAME_SIZE = 0.4, 0.4
# A mass is found in pieces too. Such a piece is no nodule of its own if the whole is this likely.
CONVINCING = 0.3
SMALL_MM = 12


@dataclass(frozen=True)
class Candidate:
    """`chance` is that of its being a nodule. `position` is as `Lungs.position` gives it."""

    centre_lps_mm: list[float]
    diameter_mm: float
    chance: float
    opacity: dict[str, float]
    position: dict[str, float]

    @property
    def weighted_chance(self) -> float:
        """The larger a lesion, the worse it is to miss."""
        return self.chance * max(self.diameter_mm / SMALL_MM, 1)


@dataclass(frozen=True)
class Weights:
    finder: Path = finder.WEIGHTS
    outliner: Path = outlining.WEIGHTS


SHIPPED = Weights()


def find_candidates(grid: Grid, lungs: Lungs, device: torch.device = CPU) -> list[Candidate]:
    """The likeliest come first."""
    return weighed(outlined_spots(grid, lungs, device), lungs)


def outlined_spots(
    grid: Grid, lungs: Lungs, device: torch.device = CPU, weights: Weights = SHIPPED
) -> list[tuple[Spot, Outline]]:
    spots = finder.find_spots(grid, lungs, device, weights.finder)
    centres, diameters = (
        [spot.centre_lps_mm for spot in spots],
        [spot.diameter_mm for spot in spots],
    )
    outlines = outline(grid, centres, diameters, device=device, weights=weights.outliner)
    return [*zip(spots, outlines, strict=True)]


def weighed(spots: list[tuple[Spot, Outline]], lungs: Lungs) -> list[Candidate]:
    found = []
    for spot, one in spots:
        chance = float(expit(OUTLINER_WEIGHT * one.logit + FINDER_WEIGHT * spot.logit + INTERCEPT))
        # An outline may have wandered into the gut or the wall.
        is_in_lung = (
            lungs.distances_mm(one.centre_lps_mm[None])[0] <= BEYOND_LUNG_MM + one.diameter_mm / 3
        )
        if chance >= LEAST_CHANCE and is_in_lung:
            found.append(_candidate(one, lungs, chance))
    return distinct(found)


def given_candidates(
    table: pd.DataFrame, grid: Grid, lungs: Lungs, device: torch.device = CPU
) -> list[Candidate]:
    """From a user's detector. Its centres and diameters stand, or else they are measured."""
    if absent := [name for name in CENTRE_COLUMNS if name not in table and len(table)]:
        raise InputError(f"the detector gave no column {', '.join(absent)}. Return it.")
    rows = table.reindex(columns=[*CENTRE_COLUMNS, "diameter_mm", "score"]).astype(float)
    rows["score"] = rows["score"].fillna(1)
    if rows[CENTRE_COLUMNS].isna().any(axis=None) or not rows["score"].between(0, 1).all():
        raise InputError(
            "the detector gave an empty position, or a score outside 0 to 1. Correct it."
        )
    points = [*rows[CENTRE_COLUMNS].to_numpy()]
    outlines = outline(
        grid, points, rows["diameter_mm"].fillna(USUAL_MM).tolist(), patient=True, device=device
    )
    found = []
    for one, point, diameter_mm, score in zip(
        outlines, points, rows["diameter_mm"], rows["score"], strict=True
    ):
        is_measured = np.isnan(diameter_mm)
        found.append(_candidate(one, lungs, score, None if is_measured else (point, diameter_mm)))
    return distinct(found)


def distinct(candidates: list[Candidate]) -> list[Candidate]:
    kept: list[Candidate] = []
    for one in sorted(candidates, key=lambda candidate: -candidate.chance):
        if not any(_is_same(one, other) for other in kept):
            kept.append(one)
    return [one for one in kept if not any(_is_piece(one, whole) for whole in kept)]


def _candidate(
    found: Outline, lungs: Lungs, chance: float, given: tuple[Array, float] | None = None
) -> Candidate:
    centre, diameter_mm = given or (found.centre_lps_mm, found.diameter_mm)
    return Candidate(
        centre.round(2).tolist(),
        round(float(diameter_mm), 1),
        chance,
        found.opacity,
        lungs.position(centre),
    )


def _apart(one: Candidate, other: Candidate) -> float:
    """In diameters of the larger."""
    distance_mm = np.linalg.norm(np.subtract(one.centre_lps_mm, other.centre_lps_mm))
    return float(distance_mm / max(one.diameter_mm, other.diameter_mm))


def _is_same(one: Candidate, other: Candidate) -> bool:
    smaller, larger = sorted([one.diameter_mm, other.diameter_mm])
    return _apart(one, other) < SAME_PLACE and smaller >= SAME_SIZE * larger


def _is_piece(one: Candidate, whole: Candidate) -> bool:
    is_inside = one.diameter_mm < whole.diameter_mm and _apart(one, whole) < SAME_PLACE
    return is_inside and whole.chance >= max(CONVINCING, one.chance / 2)
