"""Placements as rows of `nodules.csv` and `nodules.unplaced.csv`."""

import numpy as np
import pandas as pd

from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.lesion_key import LesionKey
from nodule_pl.locating.placing import Placement
from nodule_pl.tables.problems import Row

CANDIDATES_SHOWN = 3
MEASURES = [*CENTRE_COLUMNS, "diameter_mm"]
SCAN = ["patient_id", "image", "series"]
STATED = ["side", "lobe", "segment", "size_mm", "series_number", "image_number"]
NODULE_COLUMNS = ["nodule_id", *SCAN, *MEASURES, "report_id", "lesion", "location"]
NODULE_COLUMNS += ["position_confidence", "lesion_key"]
OF_CANDIDATES = [
    f"candidate_{number}_{name}"
    for number in range(1, CANDIDATES_SHOWN + 1)
    for name in [*MEASURES, "confidence"]
]
UNPLACED_COLUMNS = ["report_id", "lesion", "reason", *SCAN, "sentences", *STATED, *OF_CANDIDATES]
UNPLACED_COLUMNS += ["nodule_id", "lesion_key"]
SIZES_MM = {"under 6 mm": 6, "6 to 9 mm": 10, "10 to 29 mm": 30, "30 mm or more": np.inf}


def link_cells(placement: Placement) -> Row:
    """Those that tie a row to its lesion."""
    lesion, report_id = placement.lesion, placement.case.report_id
    return {"report_id": report_id, "lesion": lesion.number, "lesion_key": str(lesion.key)}


def row_of(placement: Placement) -> Row:
    """For the table of nodules or, if it has a reason, for that of the unplaced."""
    lesion, series, ranked = placement.lesion, placement.series, placement.choice.ranked
    row = link_cells(placement) | {
        "nodule_id": placement.name,
        "patient_id": placement.case.patient_id,
        "image": series.image.as_posix() if series else "",
        "series": placement.search.series or (series.name if series else ""),
    }
    measures = [
        float(value)
        for nodule, confidence in ranked[:CANDIDATES_SHOWN]
        for value in (*nodule.centre_lps_mm, nodule.diameter_mm, round(confidence, 3))
    ]
    if placement.reason:
        stated = vars(lesion.place) | vars(lesion.measured)
        return {
            **row,
            "reason": str(placement.reason),
            "sentences": lesion.sentences_in(placement.case.text),
            **{name: stated[name] for name in STATED},
            **dict(zip(OF_CANDIDATES, measures, strict=False)),
        }
    side, lobe = lesion.place.side, lesion.place.lobe
    row["location"] = " ".join(filter(None, [side, lobe and f"{lobe} lobe"]))
    return row | dict(zip([*MEASURES, "position_confidence"], measures, strict=False))


def share_placed(placed: list[Row], unplaced: list[Row]) -> pd.DataFrame:
    """By stated size and opacity, since the lesions that are left out are no random sample."""
    kinds: dict[str, list[bool]] = {name: [] for name in [*SIZES_MM, "no size stated"]}
    opacities: dict[str, list[bool]] = {}
    outcomes = [
        (LesionKey.parse(row["lesion_key"]), rows is placed)
        for rows in (placed, unplaced)
        for row in rows
        if row.get("lesion_key")
    ]
    for key, is_placed in outcomes:
        sizes = (name for name, below in SIZES_MM.items() if key.size_mm and key.size_mm < below)
        kinds[next(sizes, "no size stated")].append(is_placed)
        opacities.setdefault(key.opacity or "no opacity stated", []).append(is_placed)
    kinds |= dict(sorted(opacities.items())) | {"all": [is_placed for _, is_placed in outcomes]}
    rows = [
        [name, f"{len(found):,}", f"{sum(found):,}", f"{np.mean(found):.0%}"]
        for name, found in kinds.items()
        if found
    ]
    return pd.DataFrame(rows, columns=["", "reported", "placed", "share"])
