"""An imported cohort, as its last import, its user and its reviewers have left it."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from nodule_pl.cohort.review.decision_log import DecisionLog
from nodule_pl.cohort.review.decisions import Placing, Rating
from nodule_pl.cohort.review.reviewed_reports import text_digest
from nodule_pl.cohort.review.unplaced import identified
from nodule_pl.errors import InputError
from nodule_pl.locating.matching import link_of, match_lesions
from nodule_pl.outputs import Files, Outputs
from nodule_pl.scans.dicom import FILE_LIST
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.imported.growth import Growth, as_number, row_digest
from nodule_pl.sources.imported.ledger import Ledger, LesionEntry, ReportEntry
from nodule_pl.sources.imported.rows import NODULE_COLUMNS, UNPLACED_COLUMNS
from nodule_pl.sources.imported.tables import StoredTable
from nodule_pl.storage import digest, file_digest, write_record
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.problems import Row
from nodule_pl.text.labeller import Lesion

UNPLACED, LEDGER = ".unplaced.csv", ".ledger.json"
Reader = Callable[[list[str]], list[list[Lesion]]]


class ImportedCohort:
    """`path` is its table of nodules, which need not exist yet."""

    def __init__(self, path: Path, outputs: Outputs, form: TableFormat) -> None:
        self.root, self._lists = path.parent, dict[Path, list[Path]]()
        self._is_unedited = outputs.is_unchanged(path)
        self.nodules = StoredTable.at(path).read(["nodule_id", "image"], form)
        self.unplaced = StoredTable.at(path.with_suffix(UNPLACED)).read(["report_id"], form)
        self._ledger_path = path.with_suffix(LEDGER)
        self._ledger_digest = file_digest(self._ledger_path) if self._ledger_path.exists() else None
        self.ledger = Ledger.read(self._ledger_path)
        if self.nodules.found and not (self.unplaced.found or self._ledger_digest):
            raise InputError(
                f"{self.nodules.found} was not made by task=import_pacs or task=locate, and will "
                "not be replaced. Name another output, or move that file away."
            )
        if not self.nodules.found:  # Without the table, nobody can have deleted a row of it.
            for entry in self.ledger.lesions.values():
                entry.state = "withdrawn" if entry.state == "placed" else entry.state
        for row in self.rows:
            row |= {name: row.get(name, "") for name in ("report_id", "image", "series")}

    @property
    def rows(self) -> list[Row]:
        return [*self.nodules.rows, *self.unplaced.rows]

    def growth(self, texts: dict[str, str], read: Reader) -> Growth:
        """`texts` are the reports that its rows were made from, by id."""
        for table in (self.nodules, self.unplaced):
            table.restore_report_ids({*texts, *self.ledger.reports})
        nodules = self._by_id(self.nodules.rows)
        unplaced = self._by_id([identified(row) for row in self.unplaced.rows])
        self._adopt(nodules, unplaced, texts, read)
        log = DecisionLog(self.root)
        # Review knows a row by its id as the table has it, which Excel may have spoilt.
        ids = {row["nodule_id"].lstrip("0"): name for name, row in (unplaced | nodules).items()}
        placings = {ids.get(d.nodule_id.lstrip("0"), d.nodule_id): d for d in log.standing(Placing)}
        ratings = {ids.get(d.nodule_id.lstrip("0"), d.nodule_id) for d in log.standing(Rating)}
        return Growth(nodules, unplaced, self.ledger.lesions, placings, ratings)

    def point_to(self, exams: Iterable[Exam], growth: Growth) -> int:
        """Gives each row of these exams' series its present path. Returns how many had moved."""
        by_uid, moved = {series.uid: series for exam in exams for series in exam.all_series}, 0
        for row in [*growth.nodules.values(), *growth.unplaced.values()]:
            series, then = by_uid.get(row["series"].partition("#")[0]), self.root / row["image"]
            if series is None or (
                then.is_file() and then.suffix not in (FILE_LIST, series.image.suffix)
            ):
                continue  # The user may have given the row a volume of their own.
            listed = Path("series", digest(series.uid)[:16] + FILE_LIST)
            row["image"] = (listed if series.is_crowded else series.image).as_posix()
            if series.is_crowded:
                self._lists[self.root / listed] = series.files
            moved += not all(map(Path.exists, self.files_of(then)[:1] or [then]))
        return moved

    def files_of(self, image: Path) -> list[Path]:
        """Those that it lists, if it is a list."""
        is_a_list = image.suffix == FILE_LIST and image.is_file()
        return [*map(Path, image.read_text("utf-8-sig").splitlines())] if is_a_list else []

    def write(self, files: Files, growth: Growth) -> None:
        for path, listed in self._lists.items():
            was = file_digest(path) if path.exists() else None
            text = "".join(f"{file}\n" for file in listed)
            files.draft(path, replacing=was).write_text(text, "utf-8")
        self.unplaced.write(files, growth.unplaced.values(), UNPLACED_COLUMNS)
        self.nodules.write(files, growth.nodules.values(), NODULE_COLUMNS)
        ledger = files.draft(self._ledger_path, replacing=self._ledger_digest)
        write_record(ledger, self.ledger.model_dump(exclude_defaults=True))

    def _by_id(self, rows: list[Row]) -> dict[str, Row]:
        """By the id that we gave each, whatever the user or Excel has made of it."""
        given = {row["nodule_id"] for row in rows}
        missing = {
            (entry.report_id, entry.key): name
            for name, entry in self.ledger.lesions.items()
            if name not in given and entry.state != "withdrawn"
        }
        by_id: dict[str, Row] = {}
        for row in rows:
            name = row["nodule_id"]
            if name not in self.ledger.lesions:
                name = missing.pop((row["report_id"], row.get("lesion_key", "")), name)
            if by_id.setdefault(name, row) is not row:
                raise InputError(f"In {self.root}, two rows have the id {name!r}. Rename one.")
        return by_id

    def _adopt(
        self, nodules: dict[str, Row], unplaced: dict[str, Row], texts: dict[str, str], read: Reader
    ) -> None:
        """Enters in the ledger the rows that the user added or linked, and those of format 4."""
        ledger, by_report = self.ledger, defaultdict[str, dict[str, Row]](dict)
        for name, row in (unplaced | nodules).items():
            entry = ledger.lesions.get(name)
            is_known = entry and link_of(row) and entry.key == row["lesion_key"]
            if row["report_id"] in texts and not (
                is_known and entry and entry.report_id == row["report_id"]
            ):
                by_report[row["report_id"]][name] = row
        for (report_id, rows), lesions in zip(
            by_report.items(), read([texts[report_id] for report_id in by_report]), strict=True
        ):
            # A row that a person added stands in for the unplaced one of its lesion.
            matched: dict[str, Lesion | None] = {}
            for table in (unplaced, nodules):
                names = [name for name, row in rows.items() if table.get(name) is row]
                typed = [_typed(rows[name]) for name in names]
                matched |= dict(zip(names, match_lesions(typed, lesions), strict=True))
            for name, row in rows.items():
                if lesion := matched[name]:
                    row |= {"lesion": lesion.number, "lesion_key": str(lesion.key)}
                ledger.lesions[name] = LesionEntry(
                    report_id=report_id,
                    key=row.get("lesion_key", ""),
                    scan=row["series"].partition("#")[0]
                    if "." in row["series"]
                    else row["image"] and os.path.realpath(self.root / row["image"]),
                    state="placed" if name in nodules else "unplaced",
                    digest=row_digest(row) if self._is_unedited else "",
                )
            if report_id not in ledger.reports:
                ledger.reports[report_id] = ReportEntry(located=text_digest(texts[report_id]))
                for lesion in (each for each in lesions if each not in matched.values()):
                    deleted = LesionEntry(
                        report_id=report_id, key=str(lesion.key), scan="", state="placed"
                    )
                    if not self._is_unedited:
                        ledger.lesions.setdefault(f"{report_id}-{lesion.number}", deleted)
        taken = {(row["report_id"], row.get("lesion_key")): name for name, row in nodules.items()}
        for name, row in [*unplaced.items()]:
            if taken.get((row["report_id"], row["lesion_key"]), name) != name:
                del unplaced[name]
                ledger.lesions.pop(name, None)


def _typed(row: Row) -> Row:
    return row | {"diameter_mm": as_number(row.get("diameter_mm"))}
