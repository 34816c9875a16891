"""`left_out.csv`: whatever was given and gave no nodule, with the reason."""

from collections.abc import Iterable
from pathlib import Path

from nodule_pl.cohort.reasons import Reason
from nodule_pl.scans.catalogue import Catalogue, legible
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.imported.growth import Growth
from nodule_pl.sources.imported.ledger import Ledger
from nodule_pl.sources.pacs.report import KEYS, Report
from nodule_pl.tables.problems import Row

LEFT_OUT = "left_out.csv"
LEFT_OUT_COLUMNS = ["what", "id", *KEYS, "reason"]


def of_reports(reports: Iterable[Report], growth: Growth) -> list[Row]:
    placed = {row["report_id"] for row in growth.nodules.values()}
    first = {row["report_id"]: row["reason"] for row in reversed(growth.unplaced.values())}
    return [
        _row("report", name, report.cells, report.reason or first.get(name, Reason.NO_LESION))
        for report in reports
        if (name := report["report_id"]) not in placed
    ]


def of_sheet(rows: Iterable[Report]) -> list[Row]:
    return [_row("row", row.source, row.cells, row.reason) for row in rows]


def of_exams(exams: Iterable[Exam]) -> list[Row]:
    return [_row("study", exam.uid, _keys(exam), Reason.NO_REPORT) for exam in exams]


def of_files(catalogue: Catalogue) -> list[Row]:
    faults: list[tuple[Path, Row, str]] = [
        (path, {}, why) for path, why in catalogue.unread.items()
    ]
    faults += [(exam.image, _keys(exam), why) for exam in catalogue.exams for why in exam.faults]
    return [
        _row("file", legible(str(path)), keys, Reason.UNREAD.because(legible(why)))
        for path, keys, why in faults
    ]


def of_earlier_imports(rows: list[Row], sheet: Path, export: Path, ledger: Ledger) -> list[Row]:
    """Those of the last table's rows on which this import has nothing to say."""
    return [
        row
        for row in rows
        if (row["what"] == "row" and not row["id"].startswith(f"{sheet}, "))
        or (row["what"] == "file" and not Path(row["id"]).is_relative_to(export))
        or (row["what"] == "study" and row["id"] not in ledger.exams)
    ]


def _keys(exam: Exam) -> Row:
    return dict(zip(KEYS, [exam.patient_id, exam.accession, exam.date], strict=True))


def _row(what: str, name: str, keys: Row, reason: str) -> Row:
    cells = [what, name, *(keys.get(column, "") for column in KEYS), str(reason)]
    return dict(zip(LEFT_OUT_COLUMNS, cells, strict=True))
