"""The RIS sheet: a report in each row, with its patient and its study's number or date."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.reasons import Reason
from nodule_pl.cohort.reports import parse_reports
from nodule_pl.errors import InputError
from nodule_pl.sources.pacs.dates import is_day_first, read_date
from nodule_pl.sources.pacs.report import KEYS, Report
from nodule_pl.tables.columns import MANGLED_ID, Columns
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import read_table

REPORT_COLUMNS = ["report_id", *KEYS, "text"]
VERSION_COLUMNS = ["version", "report_time", "report_status"]


@dataclass(frozen=True)
class Sheet:
    """`headings` are those of the user's own columns, by our names for them."""

    path: Path
    rows: list[Report]
    headings: dict[str, str]


def read_sheet(path: Path, form: TableFormat) -> Sheet:
    """A row that cannot be read costs only itself, unless none can."""
    cells = read_table(path, ["patient_id", "text"], form)
    if "accession_number" not in cells and "study_date" not in cells:
        raise InputError(
            f"{path} has no column accession_number or study_date. Name one of yours, as in "
            "data.columns.study_date=HEADING."
        )
    problems = Problems()
    columns = Columns(cells, path, problems)
    columns.patients(required=True)
    dates, accessions = _dates(columns), columns.text("accession_number")
    # A date can stand in for a long number that Excel has rounded.
    is_spoilt = accessions.str.normalize("NFKC").str.fullmatch(MANGLED_ID) & (dates != "")
    table = cells.assign(
        report_id=columns.references("report_id", required="report_id" in cells),
        accession_number=accessions.mask(is_spoilt, ""),
        study_date=dates,
    )
    Columns(table, path, problems).references("accession_number")
    # The versions of one report may share an id.
    parse_reports(table.assign(report_id=table.index.astype(str)), path, problems, form.label_set)
    if len(faults := problems.by_row()) == len(table):
        problems.raise_if_any()
    path, rows = path.absolute(), []
    for number, row in zip(table.index, table.to_dict("records"), strict=True):
        fault = Reason.BAD_ROW.because(faults[number]) if number in faults else ""
        rows.append(Report(row, f"{path}, row {number}", fault))
    return Sheet(path, rows, own_headings(cells, form))


def own_headings(cells: pd.DataFrame, form: TableFormat) -> dict[str, str]:
    """The columns that we read get our names, and the others keep the user's."""
    ours = [*REPORT_COLUMNS, *VERSION_COLUMNS, "reviewed", "generated", *form.label_set.labels]
    return {name: heading for name, heading in cells.attrs["headings"].items() if name not in ours}


def _dates(columns: Columns) -> pd.Series:
    cells, dates = columns.text("study_date"), {"": ""}
    day_first = is_day_first(cells.unique())
    for cell in {*cells} - {""}:
        try:
            dates[cell] = read_date(cell, day_first).isoformat()
        except ValueError as error:
            columns.complain(
                cells == cell, f"study_date {cell[:40]!r} {error}. Write it like 2024-03-31."
            )
    return cells.map(dates).fillna("")
