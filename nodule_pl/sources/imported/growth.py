"""Bringing a cohort's rows up to date with new placements, while every lesion keeps its id."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from math import isnan, nan
from pathlib import Path
from typing import Any

from nodule_pl.cohort.reasons import Reason
from nodule_pl.cohort.review.decisions import Placing
from nodule_pl.cohort.review.nodule_rows import is_same_image, is_same_place
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.lesion_key import LesionKey, follow
from nodule_pl.locating.cases import Case
from nodule_pl.locating.placing import Placement
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.imported.ledger import LesionEntry
from nodule_pl.sources.imported.rows import link_cells, row_of
from nodule_pl.storage import digest
from nodule_pl.tables.problems import Row

NO_LINK = {"report_id": "", "lesion": "", "lesion_key": ""}
# A change to one of these says nothing about the placement.
NOT_EDITS = ["nodule_id", "image", "split"]


@dataclass
class Growth:
    """It updates `nodules` and `unplaced`, which are rows by id, and the ledger's `lesions`.

    A row stays as it is if a person has edited it or decided on it. Any other is ours to replace.
    """

    nodules: dict[str, Row]
    unplaced: dict[str, Row]
    lesions: dict[str, LesionEntry]
    placings: dict[str, Placing]
    ratings: set[str]
    of_report: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    newly_withdrawn: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        for name, entry in self.lesions.items():
            self.of_report[entry.report_id].append(name)

    @property
    def rows(self) -> dict[str, Row]:
        return self.unplaced | self.nodules

    def enter(self, name: str, report_id: str, key: str, **more: Any) -> None:
        if (before := self.lesions.get(name)) and before.report_id != report_id:
            self.of_report[before.report_id].remove(name)
        self.lesions[name] = LesionEntry(report_id=report_id, key=key, **more)
        if name not in self.of_report[report_id]:
            self.of_report[report_id].append(name)

    def forget(self, name: str) -> None:
        self._drop(name)
        if entry := self.lesions.pop(name, None):
            self.of_report[entry.report_id].remove(name)

    def take_up(self, cases: Iterable[Case], placements: Iterable[Placement]) -> list[Placement]:
        """Returns the placements that became rows, with their ids."""
        by_report, written = defaultdict(list), []
        for placement in placements:
            by_report[placement.case.report_id].append(placement)
        for case in cases:
            named = self._identified(case, by_report[case.report_id])
            self.withdraw(case.report_id, but=[placement.name for placement in named])
            written += [placement for placement in named if not self._keeps_its_row(placement)]
        for placement in written:
            self._drop(placement.name)
        written = self._without_duplicates(written)
        for placement in written:
            row, exam = row_of(placement), placement.case.exam
            (self.unplaced if placement.reason else self.nodules)[placement.name] = row
            self.enter(
                placement.name,
                placement.case.report_id,
                row["lesion_key"],
                scan=exam.key if exam else "",
                state="unplaced" if placement.reason else "placed",
                digest=row_digest(row),
                centre_lps_mm=None if placement.reason else _centre(row),
            )
        return written

    def withdraw(self, report_id: str, but: Iterable[str] = ()) -> None:
        """A nodule that a person has edited or rated outlives its lesion, with no report."""
        for name in {*self.of_report[report_id]} - {*but}:
            if self._was_deleted(name):
                continue
            if name in self.nodules and (self._was_edited(name) or name in self.ratings):
                self.nodules[name] |= NO_LINK
                self.unplaced.pop(name, None)
            else:
                self._drop(name)
            if self.lesions[name].state != "withdrawn":
                self.newly_withdrawn.add(name)
            self.lesions[name].state = "withdrawn"

    def _identified(self, case: Case, placements: list[Placement]) -> list[Placement]:
        """Each with the id of the same lesion in the same scan, or of the same nodule, or anew."""
        known = [name for name in self.of_report[case.report_id] if self._is_in(name, case.exam)]
        live = [name for name in known if self.lesions[name].state != "withdrawn"]
        names: dict[int, str] = {}
        for earlier in (live, [name for name in known if name not in live]):
            free = [at for at in range(len(placements)) if at not in names]
            keys = [LesionKey.parse(self.lesions[name].key) for name in earlier]
            followed = follow(keys, [placements[at].lesion.key for at in free])
            names |= {
                free[to]: n for n, to in zip(earlier, followed, strict=True) if to is not None
            }
        for at, placement in enumerate(placements):
            if at not in names:
                heirs = (n for n in live if n not in names.values() and self._lies_at(n, placement))
                names[at] = next(heirs, "") or self._new_id(placement)
        return [replace(placement, name=names[at]) for at, placement in enumerate(placements)]

    def _is_in(self, name: str, exam: Exam | None) -> bool:
        scan = self.lesions[name].scan
        if not (scan and exam) or scan in (exam.uid, *(series.uid for series in exam.all_series)):
            return True
        return not exam.uid and is_same_image(Path(scan), exam.image)

    def _lies_at(self, name: str, placement: Placement) -> bool:
        placing = self.placings.get(name)
        was_moved = placing and placing.verdict == "placed"
        row, written = self.nodules.get(name), self.lesions[name].centre_lps_mm
        return not was_moved and _is_at(
            written if written and not row else _centre(row or {}), placement
        )

    def _new_id(self, placement: Placement) -> str:
        report_id = placement.case.report_id
        names = (f"{report_id}-{number}" for number in count(placement.lesion.number))
        name = next(name for name in names if not self._is_taken(name, report_id))
        self.of_report[report_id].append(name)
        return name

    def _is_taken(self, name: str, report_id: str) -> bool:
        is_decided = name in self.placings or name in self.ratings
        has_a_row = name in self.lesions or name in self.nodules
        return is_decided or has_a_row or name in self.of_report[report_id]

    def _keeps_its_row(self, placement: Placement) -> bool:
        """If so, only its link to the lesion is brought up to date."""
        name, link = placement.name, link_cells(placement)
        if name not in self.lesions:
            return False
        entry, row = self.lesions[name], self.nodules.get(name) or self.unplaced.get(name)
        if self._was_deleted(name):
            entry.key = link["lesion_key"]
            return True
        is_edited = name in self.nodules and self._was_edited(name)
        is_decided = name in self.placings or name in self.ratings
        is_lost = placement.is_unsearched and row and row["image"]
        if not (row and (is_edited or is_decided or is_lost)):
            return False
        row |= link
        if placement.series and not placement.series.uid:  # The file may have moved.
            row["image"] = entry.scan = placement.series.image.as_posix()
        if "sentences" in row:
            row["sentences"] = placement.lesion.sentences_in(placement.case.text)
        entry.key, entry.digest = link["lesion_key"], "" if is_edited else row_digest(row)
        entry.state = "placed" if name in self.nodules else "unplaced"
        return True

    def _without_duplicates(self, placements: list[Placement]) -> list[Placement]:
        """One nodule with two lesions' labels would poison training. A row that stays keeps its
        nodule. Of two new ones the surer does, unless their reports differ on its findings."""
        owners = defaultdict[str, dict[str, tuple[float, ...]]](dict)
        for name, row in self.rows.items():
            placing, entry = self.placings.get(name), self.lesions.get(name)
            if not (placing and placing.verdict == "not found"):
                scan = entry.scan if entry else row["series"] or row["image"]
                owners[scan][name] = (placing and placing.centre_lps_mm) or _centre(row)
        settled = {placement.name: placement for placement in placements}
        for placement in sorted(placements, key=lambda each: -each.choice.confidence):
            if placement.reason or not (exam := placement.case.exam):
                continue
            scans = [exam.key, placement.search.series]
            others = (other for scan in scans for other in owners[scan].items())
            owner = next((name for name, centre in others if _is_at(centre, placement)), None)
            if owner is None:
                owners[scans[0]][placement.name] = (*placement.choice.ranked[0][0].centre_lps_mm,)
                continue
            settled[placement.name] = replace(placement, reason=Reason.DUPLICATE.because(owner))
            if owner in settled and settled[owner].lesion.findings != placement.lesion.findings:
                reason = Reason.DUPLICATE.because(placement.name)
                settled[owner] = replace(settled[owner], reason=reason)
        return [*settled.values()]

    def _was_edited(self, name: str) -> bool:
        row = self.nodules[name]
        return bool(row["nodule_id"] != name or row_digest(row) != self.lesions[name].digest)

    def _was_deleted(self, name: str) -> bool:
        """By the user, or parted from its report."""
        is_linked = self.nodules.get(name, NO_LINK)["report_id"]
        return self.lesions[name].state == "placed" and not is_linked

    def _drop(self, name: str) -> None:
        self.nodules.pop(name, None)
        self.unplaced.pop(name, None)


def row_digest(row: Row) -> str:
    """The same after a spreadsheet has saved the row."""
    cells = {
        name: str(cell) if isnan(number := as_number(cell)) else round(number, 2)
        for name, cell in row.items()
        if name not in NOT_EDITS and cell not in ("", None)
    }
    return digest(cells)[:16]


def as_number(cell: object) -> float:
    try:
        return float(str(cell))
    except ValueError:
        return nan


def _centre(row: Row) -> tuple[float, ...]:
    return tuple(as_number(row.get(name)) for name in CENTRE_COLUMNS)


def _is_at(centre_lps_mm: tuple[float, ...], placement: Placement) -> bool:
    if placement.reason:
        return False
    nodule = placement.choice.ranked[0][0]
    return is_same_place(centre_lps_mm, nodule.centre_lps_mm, nodule.diameter_mm)
