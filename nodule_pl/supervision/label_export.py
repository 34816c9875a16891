"""Labelling a table of any length, a chunk at a time."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from nodule_pl.cohort.reports import is_labelled, stream_reports
from nodule_pl.cohort.review.decisions import ReportReview
from nodule_pl.cohort.review.reviewed_reports import with_reviews
from nodule_pl.console import counted, progress_bar
from nodule_pl.errors import InputError
from nodule_pl.labels.f1 import f1_counts, summarise_f1
from nodule_pl.supervision.lesion_table import lesion_table
from nodule_pl.tables.format import TableFormat
from nodule_pl.text.collecting import collecting_seldom
from nodule_pl.text.labeller import EMPTY, FOUND, NO_NODULE, OTHER_LANGUAGE, Lesion
from nodule_pl.text.parallel_reading import ParallelLabeller

BY_A_PERSON = "labelled by a person"


@dataclass(frozen=True)
class Doubtful:
    """A report for a person to check. `row` is its row in the output table."""

    row: int
    report_id: str
    text: str
    result: Lesion


@dataclass
class Summary:
    """All that is remembered from chunk to chunk. None of it grows with the table."""

    keep: int
    labels: list[str]
    statuses: Counter[str] = field(default_factory=Counter)
    doubts: list[Doubtful] = field(default_factory=list)
    counts_against_own: pd.DataFrame | None = None

    def add(self, reports: pd.DataFrame, results: list[Lesion]) -> None:
        own, first_row = is_labelled(reports), self.statuses.total() + 2
        rows = zip(reports["report_id"], reports["text"], results, own, strict=True)
        for row, (report_id, text, result, by_a_person) in enumerate(rows, first_row):
            self.statuses[BY_A_PERSON if by_a_person else result.status] += 1
            if result.status in (FOUND, NO_NODULE) and not by_a_person:
                self.doubts.append(Doubtful(row, report_id, text, result))
        self.doubts = heapq.nsmallest(
            self.keep, self.doubts, key=lambda doubt: doubt.result.confidence
        )
        labels = pd.DataFrame([result.labels for result in results], reports.index, self.labels)
        truth = reports.loc[own, self.labels]
        counts = f1_counts(labels[own].where(truth.notna()), truth)
        self.counts_against_own = (
            counts if self.counts_against_own is None else counts + self.counts_against_own
        )

    def agreement(self) -> dict[str, Any] | None:
        """How the model would have done on the reports that a person labelled."""
        if self.counts_against_own is None or not self.statuses[BY_A_PERSON]:
            return None
        return summarise_f1(self.counts_against_own, self.statuses[BY_A_PERSON])

    def describe(self) -> str:
        statuses = [FOUND, NO_NODULE, EMPTY, OTHER_LANGUAGE, BY_A_PERSON]
        return ", ".join(f"{status} {self.statuses[status]:,}" for status in statuses)


def export_labels(
    table: Path,
    labeller: ParallelLabeller,
    write_labels: Callable[[pd.DataFrame], object],
    write_lesions: Callable[[pd.DataFrame], object],
    *,
    count: int,
    keep: int,
    form: TableFormat,
    reviews: list[ReportReview],
) -> Summary:
    """Write `table` with labels, and its lesions. `count` is its length, for the progress bar."""
    summary = Summary(keep, labeller.labels)
    chunks = _reviewed_chunks(table, form, reviews)
    with (
        collecting_seldom(),
        progress_bar() as bar,
        closing(labeller.read_chunks(chunks, lambda chunk: list(chunk[1]["text"]), count)) as read,
    ):
        task = bar.add_task("Labelling reports", total=count)
        for (cells, reports), lesions in read:
            results = [main for main, *_ in lesions]
            write_labels(with_labels(cells, reports, results, labeller.labels))
            write_lesions(lesion_table(reports, lesions, labeller.labels))
            summary.add(reports, results)
            bar.advance(task, len(reports))
    return summary


def _reviewed_chunks(
    table: Path, form: TableFormat, reviews: list[ReportReview]
) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    for cells, reports in stream_reports(table, form=form):
        yield cells, with_reviews(reports, reviews, form.label_set.labels)[0]


def refuse_to_lose_corrections(
    table: Path, output: Path, form: TableFormat, reviews: list[ReportReview]
) -> None:
    """An existing `output` may be replaced only if `table` has all of a person's labels in it."""
    try:
        at_risk = _own_labels(output, TableFormat(label_set=form.label_set), [])
    except InputError:
        return  # There is no such file, or it is not a table of reports.
    if at_risk and (lost := at_risk - _own_labels(table, form, reviews)):
        raise InputError(
            f"{output} holds a person's labels for {counted(len(lost), 'report')}, which {table} "
            "lacks. Name another output, or use that file as the input."
        )


def _own_labels(
    table: Path, form: TableFormat, reviews: list[ReportReview]
) -> set[tuple[object, ...]]:
    chunks = _reviewed_chunks(table, form, reviews)
    labelled = (reports[is_labelled(reports)] for _, reports in chunks)
    columns = ["report_id", *form.label_set.labels]
    return {
        row
        for chunk in labelled
        for row in chunk[columns].fillna(-1).itertuples(index=False, name=None)
    }


def with_labels(
    cells: pd.DataFrame, reports: pd.DataFrame, results: list[Lesion], names: list[str]
) -> pd.DataFrame:
    """In a person's row, a label that they left empty stays so: a model's would pass for theirs."""
    own = is_labelled(reports)
    labels = pd.DataFrame([result.labels for result in results], reports.index, names, float)
    labels = labels.mask(own, reports[names], axis="index").astype("Int64")
    notes = _notes(reports["text"], results, names)
    known_nodules = notes["known_nodules"]
    if "known_nodules" in cells:  # A person has checked it with the rest of their row.
        known_nodules = known_nodules.mask(own, cells["known_nodules"])
    notes = notes.mask(own, axis="index").assign(
        label_status=notes["label_status"].mask(own, BY_A_PERSON),
        known_nodules=known_nodules,
    )
    ours = pd.concat([labels, own.astype(int).rename("reviewed"), notes], axis="columns")
    theirs = cells.drop(columns=ours.columns, errors="ignore")
    # The columns that we read keep our spelling, and the others the user's.
    headings = {
        name: heading for name, heading in cells.attrs["headings"].items() if name not in reports
    }
    return pd.concat([theirs.rename(columns=headings), ours], axis="columns")


def _notes(texts: pd.Series, results: list[Lesion], names: list[str]) -> pd.DataFrame:
    evidence = [result.evidence_in(text) for text, result in zip(texts, results, strict=True)]
    notes: dict[str, list[Any]] = {
        "label_status": [result.status for result in results],
        "label_confidence": [result.confidence for result in results],
        "label_doubts": [result.describe_doubts() for result in results],
        "known_nodules": [result.known_nodules for result in results],
    }
    for place, label in enumerate(names):
        notes[f"{label}_confidence"] = [result.confidences[place] for result in results]
        notes[f"{label}_evidence"] = [sentences.get(label, "") for sentences in evidence]
    return pd.DataFrame(notes, texts.index)
