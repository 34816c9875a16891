"""A cohort's tables with all that was decided in review, and what to tell the user of it."""

from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import pandas as pd

from nodule_pl.cohort.reports import REVIEWED_LESIONS
from nodule_pl.cohort.review.decision_log import DecisionLog
from nodule_pl.cohort.review.decisions import Placing, Rating, ReportReview
from nodule_pl.cohort.review.id_lookup import IdLookup
from nodule_pl.cohort.review.nodule_rows import NoduleRows
from nodule_pl.cohort.review.placings import Placings
from nodule_pl.cohort.review.ratings import Ratings
from nodule_pl.cohort.review.reviewed_reports import with_reviews
from nodule_pl.cohort.review.unplaced import read_unplaced
from nodule_pl.console import counted
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.tables.problems import Problems


@dataclass(frozen=True)
class Reviewed:
    """`nodules` are the rows of `table` after review. Tables in memory have no `root`.

    `rated_in` is the split that each rated row was in when it was first rated.
    """

    root: Path | None
    table: pd.DataFrame
    nodules: pd.DataFrame
    reports: pd.DataFrame
    rated_in: dict[int, str]
    notes: list[str]


def reviewed_reports(
    reports: pd.DataFrame, log: DecisionLog, label_set: LabelSet
) -> tuple[pd.DataFrame, list[str]]:
    reports, lapsed = with_reviews(reports, log.standing(ReportReview), label_set.labels)
    notes = _lapsed_note(lapsed, "report", "text or labels have changed", log)
    if REVIEWED_LESIONS in reports:
        count = counted(reports[REVIEWED_LESIONS].count(), "report")
        notes.insert(0, f"Review gave the labels of {count}.")
    return reports, notes


def after_review(
    table: pd.DataFrame,
    reports: pd.DataFrame,
    log: DecisionLog | None,
    label_set: LabelSet,
    problems: Problems,
) -> Reviewed:
    if log is None:
        return Reviewed(None, table, table, reports, {}, [])
    reports, notes = reviewed_reports(reports, log, label_set)
    nodules, rated_in = table, {}
    if decided := log.standing(Placing):
        report_rows = IdLookup(reports["report_id"]) if len(reports) else None
        lesions = read_unplaced(log.path.parent, problems)
        placings = Placings.among(decided, NoduleRows(table), lesions, report_rows)
        nodules = placings.applied_to(table, reports, log.path)
        verdicts = [placing.verdict for placing in placings.of_table.values()]
        notes.append(
            f"Review added {counted(len(nodules.index.difference(table.index)), 'nodule')}, moved "
            f"{verdicts.count('placed'):,}, confirmed {verdicts.count('confirmed'):,} and "
            f"rejected {verdicts.count('not found'):,}."
        )
        notes += _lapsed_note(placings.lapsed, "position", "row has changed", log)
    if rated := log.standing(Rating):
        ratings = Ratings.among(rated, NoduleRows(nodules))
        nodules = ratings.applied_to(nodules, label_set)
        rated_in = ratings.first_splits
        notes.append(_ratings_note(ratings, label_set))
        notes += _lapsed_note(ratings.lapsed, "rated nodule", "position has changed", log)
    return Reviewed(log.path.parent, table, nodules, reports, rated_in, notes)


def _ratings_note(ratings: Ratings, label_set: LabelSet) -> str:
    raters, nodules = counted(len(ratings.raters), "rater"), counted(len(ratings.by_row), "nodule")
    note = f"Review gave the image classes of {nodules}, from {raters}."
    agreement = ratings.agreement(label_set.class_names)
    kappas = {name: found.kappa for name, found in agreement.items() if found.kappa is not None}
    if kappas:
        listed = ", ".join(f"{name} {kappa:.2f}" for name, kappa in kappas.items())
        note += f" They agree at a mean kappa of {mean(kappas.values()):.2f} ({listed})."
    return note


def _lapsed_note(ids: list[str], noun: str, change: str, log: DecisionLog) -> list[str]:
    if not ids:
        return []
    return [
        f"{log.path.name} is not applied to {counted(len(ids), noun)}, such as {ids[0]}, whose "
        f"{change} since, or whose row has gone."
    ]
