"""`left_out.csv`: whatever was given and gave no nodule, with the reason."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from nodule_pl.cohort.reasons import Reason
from nodule_pl.scans.catalogue import Catalogue, legible
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.imported.growth import Growth
from nodule_pl.tables.problems import Row

LEFT_OUT = "left_out.csv"
LEFT_OUT_COLUMNS = ["what", "id", "patient_id", "accession_number", "study_date", "reason"]


def of_reports(reports: Iterable[Row], reasons: Mapping[str, str], growth: Growth) -> list[Row]:
    """`reasons` are why reports have no exam."""
    placed = {row["report_id"] for row in growth.nodules.values()}
    first = {row["report_id"]: row["reason"] for row in reversed(growth.unplaced.values())}
    return [
        _row("report", name, report, reasons.get(name) or first.get(name, Reason.NO_LESION))
        for report in reports
        if (name := report["report_id"]) not in placed
    ]


def of_sheet(rows: Iterable[Row]) -> list[Row]:
    """Those that cannot be read, and the versions that are not used."""
    return [_row("row", row["_source"], row, row["_fault"]) for row in rows]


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


def _keys(exam: Exam) -> Row:
    return dict(
        zip(LEFT_OUT_COLUMNS[2:-1], [exam.patient_id, exam.accession, exam.date], strict=True)
    )


def _row(what: str, name: str, keys: Row, reason: str) -> Row:
    cells = [what, name, *(keys.get(column, "") for column in LEFT_OUT_COLUMNS[2:-1]), str(reason)]
    return dict(zip(LEFT_OUT_COLUMNS, cells, strict=True))
