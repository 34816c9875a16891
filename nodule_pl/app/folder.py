"""A cohort's folder while it is under review, and perhaps open in Excel too."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

import pandas as pd

from nodule_pl.cohort.loading import written_tables
from nodule_pl.cohort.review.decision_log import DecisionLog, Kind
from nodule_pl.cohort.review.decisions import Placing
from nodule_pl.cohort.review.id_lookup import IdLookup
from nodule_pl.cohort.review.nodule_rows import NoduleRows
from nodule_pl.cohort.review.placings import Placings
from nodule_pl.cohort.review.reviewed_reports import ReportRows
from nodule_pl.cohort.review.unplaced import UNPLACED_STEM, Unplaced, read_unplaced
from nodule_pl.errors import InputError
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import find_table

Value = TypeVar("Value")


class Latest(Generic[Value]):
    """Something slow to make, which is kept for as long as what it was made from."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._kept: tuple[object, Value] | None = None

    @property
    def last(self) -> Value | None:
        """It may be out of date."""
        return self._kept[1] if self._kept else None

    def of(self, source: object, make: Callable[[], Value]) -> Value:
        with self._lock:
            if self._kept is None or self._kept[0] != source:
                self._kept = source, make()
            return self._kept[1]


@dataclass(frozen=True, eq=False)
class Tables:
    """As they are written, with no decision applied. One that is absent is empty."""

    nodules: pd.DataFrame
    reports: pd.DataFrame
    unplaced: Unplaced
    labels: list[str]

    @cached_property
    def nodule_rows(self) -> NoduleRows:
        return NoduleRows(self.nodules)

    @cached_property
    def report_rows(self) -> ReportRows:
        return ReportRows(self.reports, self.labels)

    @property
    def report_ids(self) -> IdLookup | None:
        return self.report_rows.ids if len(self.reports) else None


class Folder:
    def __init__(self, root: Path, form: TableFormat) -> None:
        self.root, self.form, self.label_set = root, form, form.label_set
        self.log = DecisionLog(root)
        self._tables = Latest[Tables]()
        self._placings = Latest[Placings]()

    def tables(self) -> Tables:
        """They are read again whenever one has been saved."""
        paths = [find_table(self.root, stem) for stem in ("nodules", "reports", UNPLACED_STEM)]
        if not any(paths):
            raise InputError(
                f"{self.root} has nothing to review. Name a folder with nodules.csv or reports.csv."
            )
        states = [(path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths if path]
        return self._tables.of(states, lambda: self._read(paths[0], paths[1]))

    def decisions_by(self, person: str, kind: type[Kind]) -> list[Kind]:
        return [decision for decision in self.log.standing(kind) if decision.is_by(person)]

    def placings(self, tables: Tables) -> Placings:
        decided = self.log.standing(Placing)
        return self._placings.of(
            (tables, decided),
            lambda: Placings.among(decided, tables.nodule_rows, tables.unplaced, tables.report_ids),
        )

    def placed(self, tables: Tables, nodules: pd.DataFrame) -> pd.DataFrame:
        """Some or all of the table's rows, with the positions that were decided."""
        return self.placings(tables).applied_to(nodules, tables.reports, self.log.path)

    def _read(self, nodules_path: Path | None, reports_path: Path | None) -> Tables:
        problems = Problems()
        nodules, reports = written_tables(nodules_path, reports_path, problems, self.form)
        unplaced = read_unplaced(self.root, problems)
        problems.raise_if_any()
        return Tables(nodules, reports, unplaced, self.label_set.labels)
