"""Looking a cohort over before anything trains on it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from nodule_pl.cohort.fingerprint import image_digests
from nodule_pl.cohort.geometry import box_corners
from nodule_pl.cohort.loading import read_tables
from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.cohort.problems import Problems
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.cohort.table_format import TableFormat
from nodule_pl.cohort.volumes import Row, Scan, Volume, centre_of, read_volumes, visit_scans
from nodule_pl.image.views import sample_disc, three_views, view_reach_mm
from nodule_pl.storage import digest
from nodule_pl.study.report.pictures import picture
from nodule_pl.text.normalise import normalise

# Even a faint or cavitating nodule has a fifth of its section denser than this.
AIR_HU = -800
# From the gravest down.
DOUBTS = ["centre in air", "cut off in plane", "cut off above or below"]
# Shorter reports can be the same by chance.
MIN_DUPLICATE_CHARACTERS = 40

PAIRED = "train nodules with a report"
LABELLED = "train nodules with image classes"
READ = "labelled reports of train nodules"
NEEDS = {
    "proposed": [PAIRED],
    "supervised": [LABELLED],
    "self_training": [PAIRED, LABELLED],
    "manual": [READ],
    "combined": [PAIRED, LABELLED],
    "filled": [PAIRED],
}


@dataclass
class Inspection:
    """`nodules` also has `picture`, `doubt` and the headers' facts, where its scan was read."""

    nodules: pd.DataFrame
    reports: pd.DataFrame
    problems: Problems
    warnings: list[str] = field(default_factory=list)

    def doubtful_first(self) -> pd.DataFrame:
        seen = self.nodules.dropna(subset="picture")
        return seen.sort_values(
            "doubt", key=lambda each: each.map([*DOUBTS, ""].index), kind="stable"
        )

    def supplies(self) -> set[str]:
        """The kinds of training data that the cohort has."""
        train = self.nodules[self.nodules["split"] == "train"]
        labelled_reports = self.reports.loc[is_labelled(self.reports), "report_id"]
        rows = {
            PAIRED: train["report_id"] != "",
            LABELLED: has_image_labels(train),
            READ: train["report_id"].isin(labelled_reports),
        }
        return {kind for kind, has in rows.items() if has.any()}


def lacks(inspections: list[Inspection]) -> dict[str, list[str]]:
    """For each experiment, what it needs that none of these cohorts has."""
    supplied = {kind for each in inspections for kind in each.supplies()}
    return {name: [kind for kind in kinds if kind not in supplied] for name, kinds in NEEDS.items()}


def inspect_cohort(
    root: Path, cache_dir: Path, form: TableFormat, *, all_train: bool = False
) -> Inspection:
    problems = Problems()
    nodules, reports = read_tables(root, cache_dir, problems, form)
    if all_train:
        nodules["split"] = "train"
    seen: dict[Any, dict[str, Any]] = {}

    def look(scan: Scan, rows: list[Row]) -> None:
        ranges = [scan.geometry.slices_round(centre_of(row), view_reach_mm(row)) for row in rows]
        for row, volume in zip(rows, read_volumes(scan, ranges), strict=True):
            seen[row["index"]] = {
                "picture": picture(three_views(row, volume)),
                "doubt": _doubt(row, volume),
                **scan.facts(),
            }

    located = nodules.dropna(subset="slice_spacing_mm")
    visit_scans(located, look, problems, "Looking at nodules")
    found = pd.DataFrame(list(seen.values()), list(seen))
    found = found.reindex(
        nodules.index,
        columns=["picture", "doubt", "thickness_mm", "dose_mas", "contrast", "age", "sex"],
    )
    nodules = nodules.assign(**found, image_digest=image_digests(located, cache_dir))

    split_of = dict(zip(nodules["patient_id"], nodules["split"], strict=True))
    texts = reports["text"].map(normalise)
    report_splits = reports["patient_id"].map(lambda patient: split_of.get(patient, "train"))
    same_scan = _across_splits(nodules["image_digest"], nodules["split"])
    same_views = _across_splits(nodules["picture"].dropna().map(digest), nodules["split"])
    same_text = _across_splits(texts[texts.map(len) >= MIN_DUPLICATE_CHARACTERS], report_splits)
    warnings = [
        f"{table}, rows {', '.join(map(str, rows))}: the same {what} is in several splits."
        for table, what, groups in [
            ("nodules", "image", same_scan | same_views),
            ("reports", "text", same_text),
        ]
        for rows in sorted(groups)
    ]
    return Inspection(nodules, reports, problems, warnings)


def _across_splits(keys: pd.Series, splits: pd.Series) -> set[tuple[int, ...]]:
    keys = keys.dropna()
    repeated = keys[keys.duplicated(keep=False)]
    groups = repeated.groupby(repeated).groups.values()
    return {tuple(rows) for rows in groups if splits[rows].nunique() > 1}


def _doubt(row: Row, volume: Volume) -> str:
    centre, radius = centre_of(row), row["diameter_mm"] / 2
    found = [
        np.percentile(sample_disc(volume, centre, radius), 80) < AIR_HU,
        not volume.geometry.holds(box_corners(centre, np.array([radius, radius, 0]))),
        not volume.geometry.holds(box_corners(centre, np.array([0, 0, radius]))),
    ]
    return next((doubt for doubt, holds in zip(DOUBTS, found, strict=True) if holds), "")
