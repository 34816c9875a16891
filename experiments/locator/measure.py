"""Measure the placing of lesions, in chests that the networks did not train on.

python -m experiments.locator.measure DATA FOLDER

FOLDER holds `fold0` and `fold1`, from `experiments.locator.train`.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from experiments.common import config_for
from experiments.locator.data import TRAINABLE, Chest, patients_of, read_chest, read_cubes
from experiments.locator.train import FOLDS, left_out
from experiments.locator.trials import IMAGINED, REPORTED, Lesion, draw_trial
from nodule_pl.console import console, print_table, say
from nodule_pl.detection.candidates import Weights, outlined_spots, weighed, weighted_probability
from nodule_pl.detection.finder import Spot
from nodule_pl.detection.nodule import CENTRE_COLUMNS, Nodule
from nodule_pl.detection.search import Search
from nodule_pl.locating.choosing import choose
from nodule_pl.locating.placing import place
from nodule_pl.scans.geometry import Array
from nodule_pl.sources.pacs.report import Report
from nodule_pl.workflows.locate import paired_cases, read_paired_reports
from nodule_pl.workflows.locator import locator_for

TRIALS_PER_CHEST, THRESHOLDS = 8, (0.6, 0.65, 0.7, 0.8, 0.9)
PROBABILITIES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9)


@dataclass(frozen=True)
class Searched:
    """A chest as it is, or with `pasted` lesions."""

    chest: Chest
    spots: list[tuple[Spot, Nodule]]
    pasted: list[Lesion]


def search_all(data: Path, folder: Path) -> Iterator[Searched]:
    cubes, random = read_cubes(data / "cubes", ["val"]), np.random.default_rng(0)
    for fold in range(FOLDS):
        weights = Weights(
            *(folder / f"fold{fold}" / f"{name}.pt" for name in ("finder", "outliner"))
        )
        for patient in left_out(patients_of(data / "scans"), fold):
            chest = read_chest(data / "scans", patient)
            count = TRIALS_PER_CHEST * patient.startswith(TRAINABLE)
            trials = (draw_trial(chest, cubes, random) for _ in range(count))
            for grid, lesions in chain([(chest.grid, [])], trials):
                yield Searched(chest, outlined_spots(grid, chest.lungs, weights=weights), lesions)


def is_hit(found: Nodule, centre_lps_mm: Array, diameter_mm: float) -> bool:
    """Within the lesion's radius."""
    return bool(np.linalg.norm(found.centre_lps_mm - centre_lps_mm) <= diameter_mm / 2)


def fit_probabilities(searches: list[Searched]) -> None:
    """What the constants of `detection/candidates.py` are rounded from."""
    rows = []
    for search in searches:
        real = [*zip(*search.chest.real, strict=True)]
        pasted = [(one.centre_lps_mm, one.diameter_mm) for one in search.pasted if one.is_there]
        # A lesion counts once, by its strongest spot: weaker ones that drift to it are merged.
        rest = search.spots
        for nodule in [*real, *pasted]:
            hits = [
                (spot.logit, logit(one.probability)) for spot, one in rest if is_hit(one, *nodule)
            ]
            rows += [(*max(hits), True)] if hits else []
            rest = [(spot, one) for spot, one in rest if not is_hit(one, *nodule)]
        rows += [(spot.logit, logit(one.probability), False) for spot, one in rest]
    table = np.array(rows)
    model = LogisticRegression().fit(table[:, :2], table[:, 2])
    say(f"Finder and outliner: {model.coef_[0].round(2)}; intercept {model.intercept_[0]:.2f}")


def pasted_outcomes(searches: list[Searched]) -> pd.DataFrame:
    rows = []
    for search in (one for one in searches if one.pasted):
        candidates, reported = (
            weighed(search.spots, search.chest.lungs),
            search.pasted[: REPORTED + IMAGINED],
        )
        for has_image in (True, False):
            clues = [one.clues if has_image else replace(one.clues, planes=()) for one in reported]
            for lesion, choice in zip(reported, choose(clues, candidates), strict=True):
                truth = (lesion.centre_lps_mm, lesion.diameter_mm)
                is_right = (
                    lesion.is_there and bool(choice.ranked) and is_hit(choice.ranked[0][0], *truth)
                )
                rows.append(
                    (has_image, lesion.is_there, lesion.diameter_mm, choice.confidence, is_right)
                )
    return pd.DataFrame(
        rows, columns=["has_image", "is_there", "size_mm", "confidence", "is_right"]
    )


def show_pasted(outcomes: pd.DataFrame) -> None:
    rows, there = [], outcomes["is_there"]
    for threshold in THRESHOLDS:
        placed = outcomes["confidence"] >= threshold
        right, with_image = placed & outcomes["is_right"], outcomes["has_image"]
        shares = {
            "with an image number": right[there & with_image],
            "without, 10 mm or more": right[there & ~with_image & (outcomes["size_mm"] >= 10)],
            "without, under 10 mm": right[there & ~with_image & (outcomes["size_mm"] < 10)],
            "their placements that are right": right[placed & there],
            "all placements that are right": right[placed],
            "imagined, and placed": placed[~there],
        }
        rows.append(
            {"confidence": str(threshold)}
            | {name: f"{one.mean():.1%} of {len(one)}" for name, one in shares.items()}
        )
    print_table("Pasted nodules that were placed rightly (synthetic)", pd.DataFrame(rows))


def show_real(data: Path, searches: list[Searched], language: str) -> None:
    config = config_for("task=locate", f"data.language={language}")
    nodules = pd.read_csv(data / "scans" / "nodules.csv").dropna(subset="side")
    found = {
        one.chest.patient: weighed(one.spots, one.chest.lungs) for one in searches if not one.pasted
    }
    with locator_for(config) as locator:
        reports = read_paired_reports(data / "scans" / f"reports_{language}.csv", config)
        cases = paired_cases([*map(Report, reports.to_dict("records"))], locator, config)
    rows = []
    for case in cases:
        for one in place(
            case, case.exam.series[0], Search(found[case.patient_id]), config.locate.min_confidence
        ):
            best, read = one.choice.ranked[0][0], one.lesion
            truth = nodules[
                (nodules["patient_id"] == case.patient_id) & (nodules["side"] == read.place.side)
            ]
            nearest = truth.iloc[np.argsort(np.abs(truth["diameter_mm"] - read.size_mm))[:1]]
            is_right = any(
                is_hit(best, row[:3], row[3])
                for row in nearest[[*CENTRE_COLUMNS, "diameter_mm"]].to_numpy()
            )
            verdict = one.reason or ("right" if is_right else "WRONG")
            rows.append(
                [
                    one.name,
                    f"{read.size_mm:g}",
                    f"{best.diameter_mm:g}",
                    f"{one.choice.confidence:.2f}",
                    str(is_right),
                    verdict,
                ]
            )
    columns = ["lesion", "stated mm", "measured mm", "confidence", "best is right", "placement"]
    print_table(
        f"Reported lesions of the real scans, in {language}", pd.DataFrame(rows, columns=columns)
    )


def show_findings(data: Path, searches: list[Searched]) -> None:
    """With no report. A candidate on any other outlined lesion counts neither way."""
    nodules, agreed, false = pd.read_csv(data / "scans" / "nodules.csv"), [], []
    scans = [one for one in searches if not one.pasted and one.chest.patient.startswith(TRAINABLE)]
    for search in scans:
        found = weighed(search.spots, search.chest.lungs)
        own = nodules[(nodules["patient_id"] == search.chest.patient) & (nodules["readers"] >= 3)]
        for row in own[[*CENTRE_COLUMNS, "diameter_mm"]].to_numpy():
            hits = [weighted_probability(one) for one in found if is_hit(one, row[:3], row[3])]
            agreed.append(max(hits, default=0))
        real = [*zip(*search.chest.real, strict=True)]
        false += [
            weighted_probability(one)
            for one in found
            if not any(is_hit(one, *other) for other in real)
        ]
    rows = [
        [
            str(least),
            f"{np.sum(np.array(agreed) >= least)} of {len(agreed)}",
            f"{np.sum(np.array(false) >= least) / len(scans):.1f}",
        ]
        for least in PROBABILITIES
    ]
    columns = ["chance", "nodules found", "false findings per scan"]
    print_table(f"Findings in {len(scans)} real scans", pd.DataFrame(rows, columns=columns))


def main(data: Path, searches: list[Searched]) -> None:
    fit_probabilities(searches)
    show_pasted(pasted_outcomes(searches))
    for language in ("ja", "en"):
        show_real(data, searches, language)
    show_findings(data, searches)


if __name__ == "__main__":
    console.quiet = False
    main(Path(sys.argv[1]), [*search_all(Path(sys.argv[1]), Path(sys.argv[2]))])
