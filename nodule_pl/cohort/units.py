"""Mistakes of unit or frame that run through a whole table, where some rows would pass by luck."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
import pandas as pd

from nodule_pl.detection.nodule import StatusCode
from nodule_pl.places import find_place, find_sizes_mm
from nodule_pl.tables.problems import Problems

# Fewer rows than this are judged one by one.
MIN_ROWS = 5
MOSTLY = 0.75
# Few nodules that anyone marks are smaller than this, and few are more centimetres across.
SMALL_MM = 3
TENFOLD = (6, 16)
IN_CENTIMETRES = "They seem to be centimetres. Give them in millimetres."


def table_wide_fault(nodules: pd.DataFrame, texts: pd.Series) -> str:
    """For surveyed rows and their reports' `texts`: the fault, if they have one."""
    seen = nodules.dropna(subset="seen_status")
    failed = seen["seen_status"] != StatusCode.OK
    if fault := centimetres_fault(seen["diameter_mm"], failed):
        return fault
    tenfold = pd.Series(
        map(_is_tenfold, seen["diameter_mm"], texts[seen.index].astype(str).fillna(""))
    ).dropna()
    if len(tenfold) >= MIN_ROWS and tenfold.mean() > 0.5:
        return f"the reports give ten times the table's diameters. {IN_CENTIMETRES}"
    if len(seen) >= MIN_ROWS and failed.mean() > MOSTLY:
        return (
            f"{failed.sum():,} of the {len(seen):,} rows show no nodule of their size. Check that "
            "the position columns name the right frame, and that diameters are in millimetres."
        )
    return ""


def centimetres_fault(diameters_mm: Sequence[float], failed: Sequence[bool]) -> str:
    """The images have the last word on a table of very small nodules."""
    if len(failed) < MIN_ROWS:
        return ""
    if (median := np.median(diameters_mm)) < SMALL_MM and np.mean(failed) > 0.1:
        return f"half of the diameters are {median:g} or less. {IN_CENTIMETRES}"
    return ""


def check_sides(nodules: pd.DataFrame, problems: Problems) -> None:
    for row in nodules[nodules["seen_side"].isin(["left", "right"])].to_dict("records"):
        stated = find_place(unicodedata.normalize("NFKC", row["location"]).lower()).side
        if stated and stated != row["seen_side"]:
            problems.add_for(
                row,
                f"location names the {stated} side, but the position is on the patient's "
                f"{row['seen_side']}. Correct one, and check that RAS is not given as LPS.",
            )


def _is_tenfold(diameter_mm: float, text: str) -> bool | None:
    """Of the size in the report that is nearest to the diameter. `None` where it gives none."""
    sizes_mm = find_sizes_mm(re.sub(r"\s", "", unicodedata.normalize("NFKC", text).lower()))
    ratios = [size / diameter_mm for size in sizes_mm if size]
    if not ratios:
        return None
    return TENFOLD[0] < min(ratios, key=lambda ratio: max(ratio, 1 / ratio)) < TENFOLD[1]
