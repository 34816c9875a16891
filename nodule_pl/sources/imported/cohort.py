"""An imported cohort, as its last import, its user and its reviewers have left it."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from nodule_pl.cohort.reasons import Reason
from nodule_pl.cohort.review.decision_log import DecisionLog
from nodule_pl.cohort.review.decisions import Placing, Rating
from nodule_pl.cohort.review.placings import OF_A_LESION
from nodule_pl.cohort.review.reviewed_reports import text_digest
from nodule_pl.cohort.review.unplaced import LEDGER, identified
from nodule_pl.errors import InputError
from nodule_pl.locating.matching import link_of, match_lesions
from nodule_pl.outputs import Files, Outputs
from nodule_pl.scans.catalogue import catalogues
from nodule_pl.scans.dicom import FILE_LIST
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.imported.growth import Growth, as_number, row_digest
from nodule_pl.sources.imported.ledger import ExamEntry, Ledger, ReportEntry
from nodule_pl.sources.imported.rows import NODULE_COLUMNS, UNPLACED_COLUMNS
from nodule_pl.sources.imported.tables import StoredTable
from nodule_pl.storage import digest, file_digest, write_record
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.problems import Row
from nodule_pl.text.labeller import Lesion

UNPLACED = ".unplaced.csv"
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
        log = DecisionLog(self.root)
        # Review knows a row by its id as the table has it, which Excel may have spoilt.
        ids = {row["nodule_id"].lstrip("0"): name for name, row in (unplaced | nodules).items()}
        placings = {ids.get(d.nodule_id.lstrip("0"), d.nodule_id): d for d in log.standing(Placing)}
        ratings = {ids.get(d.nodule_id.lstrip("0"), d.nodule_id) for d in log.standing(Rating)}
        for name, placing in placings.items() if self._ledger_digest is None else ():
            if placing.seen_at is None and name not in ids.values():  # Its row has been deleted.
                unplaced[name] = placing.model_dump(include={*OF_A_LESION}) | {
                    "reason": Reason.NO_FIT
                }
        growth = Growth(nodules, unplaced, self.ledger.lesions, placings, ratings)
        self._adopt(growth, texts, read)
        return growth

    def exams_with(
        self,
        export: Path,
        exported: list[Exam],
        growth: Growth,
        cache_dir: Path,
        *,
        is_anonymised: bool,
    ) -> list[Exam]:
        """Those of an export, and those that the ledger remembers or that adopted rows point to."""
        ledger = self.ledger
        adopted = [
            (entry, self.root / row["image"])
            for name, row in growth.rows.items()
            if row["image"]
            and (entry := growth.lesions.get(name))
            and entry.scan not in ledger.exams
        ]
        folders = {Path(os.path.commonpath(_listed_in(image))).resolve() for _, image in adopted}
        found = catalogues(filter(Path.is_dir, folders), cache_dir).values()
        earlier = [exam for catalogue in found for exam in catalogue.exams if exam.uid]
        uids = {series.uid: exam.uid for exam in earlier + exported for series in exam.all_series}
        for entry, _ in adopted:
            if (uid := uids.get(entry.scan)) and (report := ledger.reports.get(entry.report_id)):
                entry.scan, report.exam = uid, report.exam or uid
        for exam in [exam for exam in earlier if exam.uid not in ledger.exams] + exported:
            ledger.exams[exam.uid] = ExamEntry.of(exam, is_anonymised=is_anonymised)
        remembered = sorted(ledger.exams.keys() - {exam.uid for exam in exported})
        return exported + [ledger.exams[uid].as_exam(uid, export) for uid in remembered]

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
            moved += not _listed_in(then)[0].exists()
        return moved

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

    def _adopt(self, growth: Growth, texts: dict[str, str], read: Reader) -> None:
        """Enters in the ledger the rows that the user added or linked, and those of format 4."""
        strangers = defaultdict[str, list[str]](list)
        for name, row in growth.rows.items():
            entry = self.ledger.lesions.get(name)
            link = (row["report_id"], row["lesion_key"]) if link_of(row) else None
            if row["report_id"] in texts and not (entry and (entry.report_id, entry.key) == link):
                strangers[row["report_id"]].append(name)
        read_again = read([texts[report_id] for report_id in strangers])
        for (report_id, names), lesions in zip(strangers.items(), read_again, strict=True):
            placed = [name for name in names if name in growth.nodules]
            matched = self._enter(growth, placed, lesions)
            matched += self._enter(growth, [name for name in names if name not in placed], lesions)
            if report_id in self.ledger.reports:
                continue
            self.ledger.reports[report_id] = ReportEntry(located=text_digest(texts[report_id]))
            for lesion in [] if self._is_unedited else lesions:
                if lesion not in matched and (name := f"{report_id}-{lesion.number}") not in names:
                    growth.enter(
                        name, report_id, str(lesion.key), scan="", state="placed"
                    )  # Deleted.
        # A row that a person added stands in for the unplaced one of its lesion.
        taken = {(row["report_id"], row.get("lesion_key")) for row in growth.nodules.values()}
        for name, row in [*growth.unplaced.items()]:
            if (
                name not in growth.nodules
                and row["lesion_key"]
                and (row["report_id"], row["lesion_key"]) in taken
            ):
                growth.forget(name)

    def _enter(
        self, growth: Growth, names: list[str], lesions: list[Lesion]
    ) -> list[Lesion | None]:
        rows = [growth.nodules.get(name) or growth.unplaced[name] for name in names]
        typed = [row | {"diameter_mm": as_number(row.get("diameter_mm"))} for row in rows]
        matched = match_lesions(typed, lesions)
        for name, row, lesion in zip(names, rows, matched, strict=True):
            if lesion:
                row |= {"lesion": lesion.number, "lesion_key": str(lesion.key)}
            uid = row["series"].partition("#")[0]
            scan = (
                uid if "." in uid else row["image"] and os.path.realpath(self.root / row["image"])
            )
            growth.enter(
                name,
                row["report_id"],
                row.get("lesion_key", ""),
                scan=scan,
                state="placed" if name in growth.nodules else "unplaced",
                digest=row_digest(row) if self._is_unedited else "",
            )
        return matched


def _listed_in(image: Path) -> list[Path]:
    """The files of a list, or else the image itself."""
    is_a_list = image.suffix == FILE_LIST and image.is_file()
    return [*map(Path, image.read_text("utf-8-sig").splitlines() if is_a_list else [])] or [image]
