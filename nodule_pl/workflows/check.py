"""Looking a cohort over before anything trains on it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from nodule_pl.cohort.cohort import MIN_DUPLICATE_CHARACTERS
from nodule_pl.cohort.facts import facts_of
from nodule_pl.cohort.loading import read_tables
from nodule_pl.cohort.survey import Sighting
from nodule_pl.image.views import three_views, view_reach_mm
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.pages.pictures import picture
from nodule_pl.scans.geometry import box_corners
from nodule_pl.scans.presence import SHOWN
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.problems import Problems
from nodule_pl.text.ja.normalise import normalise

# From the gravest down.
DOUBTS = ["cut off in plane", "cut off above or below"]


@dataclass
class Inspection:
    """`nodules` also has `picture`, `doubt` and `FACTS`, where its scan was read."""

    nodules: pd.DataFrame
    reports: pd.DataFrame
    problems: Problems
    label_set: LabelSet

    def doubtful_first(self) -> pd.DataFrame:
        seen = self.nodules.dropna(subset="picture")
        ranks = {doubt: rank for rank, doubt in enumerate([*DOUBTS, ""])}
        return seen.sort_values(
            "doubt", key=lambda doubt: doubt.map(ranks).fillna(-1), kind="stable"
        )

    def left_out(self) -> list[str]:
        """A line for each reason why rows will not be used."""
        listed = Problems()
        for row in self.nodules.dropna(subset="seen_status").to_dict("records"):
            if row["seen_status"] != SHOWN:
                listed.add_for(row, row["seen_status"])
        return listed.lines(all_rows=True)

    def repeated_reports(self) -> list[str]:
        split_of = dict(zip(self.nodules["patient_id"], self.nodules["split"], strict=True))
        splits = self.reports["patient_id"].map(lambda patient: split_of.get(patient, "train"))
        texts = self.reports["text"].map(normalise)
        texts = texts[(texts.map(len) >= MIN_DUPLICATE_CHARACTERS) & texts.duplicated(keep=False)]
        return [
            f"reports, rows {', '.join(map(str, rows))}: the same text is in several splits."
            for rows in sorted(map(list, texts.groupby(texts).groups.values()))
            if splits[rows].nunique() > 1
        ]


def inspect_cohort(
    root: Path, cache_dir: Path, form: TableFormat, *, all_train: bool = False
) -> Inspection:
    problems, seen = Problems(), dict[Any, dict[str, Any]]()

    def look(sighting: Sighting) -> None:
        views = picture(three_views(sighting.nodule, sighting.volume))
        seen[sighting.nodule.key] = {"picture": views, "doubt": _doubt(sighting)}

    nodules, reports = read_tables(root, cache_dir, problems, form, (view_reach_mm, look))
    if all_train:
        nodules["split"] = "train"
    found = pd.DataFrame(list(seen.values()), list(seen), ["picture", "doubt"])
    return Inspection(
        nodules.assign(**facts_of(nodules).join(found)), reports, problems, form.label_set
    )


def _doubt(sighting: Sighting) -> str:
    if sighting.status != SHOWN:
        return sighting.status
    centre, radius = sighting.nodule.centre_lps_mm, sighting.nodule.diameter_mm / 2
    for doubt, reach_mm in zip(DOUBTS, ([radius, radius, 0], [0, 0, radius]), strict=True):
        if not sighting.volume.geometry.holds(box_corners(centre, np.array(reach_mm))):
            return doubt
    return ""
