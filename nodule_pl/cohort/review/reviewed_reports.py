"""The table of reports, with the labels that were decided in review."""

import json
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.reports import REVIEWED_LESIONS
from nodule_pl.cohort.review.decision_log import DecisionLog
from nodule_pl.cohort.review.decisions import Flags, ReportReview
from nodule_pl.cohort.review.id_lookup import IdLookup
from nodule_pl.lesion_key import LesionKey, follow
from nodule_pl.storage import digest
from nodule_pl.tables.reading import is_table

# Saving as cp932 swaps these for their look-alikes.
LOOK_ALIKES = str.maketrans("〜−—‖¥‾", "~-―∥\\~")


@lru_cache(maxsize=2**16)
def text_digest(text: str) -> str:
    """The same whatever the line breaks, spaces and character widths, and after saving as cp932.

    Excel saves a character that cp932 lacks as one or two question marks.
    """
    saved = "".join(text.translate(LOOK_ALIKES).split()).encode("cp932", "replace").decode("cp932")
    return digest(re.sub(r"\?+", "?", unicodedata.normalize("NFKC", saved)))[:16]


def filled_flags(names: Sequence[str], values: Sequence[float]) -> Flags:
    pairs = zip(names, values, strict=True)
    return {name: 1 if value else 0 for name, value in pairs if value in (0, 1)}


class ReportRows:
    """Finds what reviews are about in a table of `read_reports`. Rows count from 0."""

    def __init__(self, reports: pd.DataFrame, labels: list[str]) -> None:
        self.labels, self.texts = labels, reports["text"].tolist()
        self.ids = IdLookup(reports["report_id"].reset_index(drop=True))
        self._values = reports[labels].to_numpy(float)

    def in_table(self, row: int) -> Flags:
        return filled_flags(self.labels, self._values[row].tolist())

    def in_force(self, reviews: list[ReportReview]) -> dict[int, ReportReview]:
        """By row, the latest review of the report as it is now."""
        found = ((self.ids.find(review.report_id), review) for review in reviews)
        return {row: one for row, one in found if row is not None and self._still_fits(row, one)}

    def _still_fits(self, row: int, review: ReportReview) -> bool:
        """Not if its text has changed since, or if it has been given other labels in the table."""
        decided = review.lesions[0].labels
        return (
            review.text_digest == text_digest(self.texts[row])
            and not decided.keys().isdisjoint(self.labels)
            and all(
                value in (review.in_table.get(name), decided[name])
                for name, value in self.in_table(row).items()
                if name in decided
            )
        )


def with_reviews(
    reports: pd.DataFrame, reviews: list[ReportReview], labels: list[str]
) -> tuple[pd.DataFrame, list[str]]:
    """The main lesion's labels become the report's own. Also the ids whose reviews have lapsed."""
    if not reviews:
        return reports, []
    rows = ReportRows(reports, labels)
    in_force = rows.in_force(reviews)
    lapsed = sorted(
        {one.report_id for one in reviews if rows.ids.find(one.report_id) not in in_force}
    )
    if not in_force:
        return reports, lapsed
    index, decided = reports.index[[*in_force]], in_force.values()
    main = pd.DataFrame([review.lesions[0].labels for review in decided], index, labels, float)
    lesions = [
        json.dumps([[lesion.key, lesion.labels] for lesion in review.lesions], sort_keys=True)
        for review in decided
    ]
    changed = {name: main[name].reindex(reports.index).fillna(reports[name]) for name in labels}
    return reports.assign(**changed, **{REVIEWED_LESIONS: pd.Series(lesions, index)}), lapsed


def reviewed_lesions(reports: pd.DataFrame) -> dict[str, list[tuple[str, Flags]]]:
    """For each report of a cohort that was reviewed: its lesions' keys and labels."""
    return reports.get(REVIEWED_LESIONS, pd.Series()).dropna().map(json.loads).to_dict()


def labels_from_review(lesions: list[LesionKey], reviewed: list[tuple[str, Flags]]) -> list[Flags]:
    """For each lesion of a report as it is read now, the labels that review gave it, if any."""
    keys = [LesionKey.parse(key) for key, _ in reviewed]
    followed = follow(lesions, keys)
    if len(lesions) == len(reviewed) == 1:  # The text is the same, so its one lesion is too.
        followed = [None if keys[0].place.conflicts_with(lesions[0].place) else 0]
    return [{} if at is None else reviewed[at][1] for at in followed]


def standing_reviews(table: Path) -> list[ReportReview]:
    """The reviews of a cohort's `reports.csv`. A table of any other name has none."""
    return DecisionLog(table.parent).standing(ReportReview) if is_table(table, "reports") else []
