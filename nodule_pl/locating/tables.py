"""Placements as tables: the nodules, the lesions left over, and how many of each kind."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.locating.placing import Placement

CANDIDATES_SHOWN = 3
MEASURES = [*CENTRE_COLUMNS, "diameter_mm"]
STATED = ["side", "lobe", "segment", "size_mm", "series_number", "image_number"]
SIZES_MM = {"under 6 mm": 6, "6 to 9 mm": 10, "10 to 29 mm": 30, "30 mm or more": np.inf}
ImageOf = Callable[[Placement], Path | str]


def nodule_table(placements: list[Placement], image_of: ImageOf) -> pd.DataFrame:
    rows = []
    for one in (placement for placement in placements if not placement.reason):
        (best, confidence), place = one.choice.ranked[0], one.lesion.place
        location = " ".join(filter(None, [place.side, place.lobe and f"{place.lobe} lobe"]))
        scan = [one.case.patient_id, str(image_of(one)), one.search.series]
        reported = [one.case.report_id, one.lesion.number, location, round(confidence, 3)]
        rows.append([one.name, *scan, *best.centre_lps_mm, best.diameter_mm, *reported])
    reported_columns = ["report_id", "lesion", "location", "position_confidence"]
    return pd.DataFrame(
        rows, columns=["nodule_id", "patient_id", "image", "series", *MEASURES, *reported_columns]
    )


def unplaced_table(placements: list[Placement], image_of: ImageOf) -> pd.DataFrame:
    rows = []
    for one in (placement for placement in placements if placement.reason):
        stated = vars(one.lesion.place) | vars(one.lesion.measured)
        candidates: list[float | None] = [
            value
            for candidate, confidence in one.choice.ranked[:CANDIDATES_SHOWN]
            for value in (*candidate.centre_lps_mm, candidate.diameter_mm, round(confidence, 3))
        ]
        candidates += [None] * (CANDIDATES_SHOWN * (len(MEASURES) + 1) - len(candidates))
        scan = [one.case.patient_id, str(image_of(one)) if one.series else "", one.search.series]
        described = [one.lesion.sentences_in(one.case.text), *(stated[name] for name in STATED)]
        rows.append(
            [one.case.report_id, one.lesion.number, one.reason, *scan, *described, *candidates]
        )
    candidate_columns = [
        f"candidate_{number}_{name}"
        for number in range(1, CANDIDATES_SHOWN + 1)
        for name in [*MEASURES, "confidence"]
    ]
    columns = ["report_id", "lesion", "reason", "patient_id", "image", "series", "sentences"]
    table = pd.DataFrame(rows, columns=[*columns, *STATED, *candidate_columns])
    return table.astype(dict.fromkeys(["segment", "series_number", "image_number"], "Int64"))


def share_placed(placements: list[Placement]) -> pd.DataFrame:
    """By stated size and opacity, since the lesions that are left out are no random sample."""
    kinds: dict[str, list[bool]] = {name: [] for name in [*SIZES_MM, "no size stated"]}
    opacities: dict[str, list[bool]] = {}
    for one in placements:
        size_mm = one.lesion.size_mm
        size = (
            next(name for name, below in SIZES_MM.items() if size_mm < below)
            if size_mm
            else "no size stated"
        )
        kinds[size].append(not one.reason)
        opacities.setdefault(one.lesion.key.opacity or "no opacity stated", []).append(
            not one.reason
        )
    kinds |= dict(sorted(opacities.items())) | {"all": [not one.reason for one in placements]}
    rows = [
        [name, f"{len(placed):,}", f"{sum(placed):,}", f"{np.mean(placed):.0%}"]
        for name, placed in kinds.items()
        if placed
    ]
    return pd.DataFrame(rows, columns=["", "reported", "placed", "share"])
