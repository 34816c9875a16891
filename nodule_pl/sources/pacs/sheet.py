"""The RIS sheet: a report in each row, with its patient and its study's number or date."""

from pathlib import Path

import pandas as pd

from nodule_pl.cohort.reports import parse_reports
from nodule_pl.errors import InputError
from nodule_pl.sources.pacs.dates import is_day_first, read_date
from nodule_pl.tables.columns import MANGLED_ID, Columns
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import read_table

OURS = ["report_id", "patient_id", "accession_number", "study_date", "text"]


def read_sheet(path: Path, form: TableFormat) -> pd.DataFrame:
    """As the cohort's `reports.csv`: dates are ISO, and every row has an id."""
    cells = read_table(path, ["patient_id", "text"], form)
    if "accession_number" not in cells and "study_date" not in cells:
        raise InputError(
            f"{path} has no column accession_number or study_date. Name one of yours, as in "
            "data.columns.study_date=HEADING."
        )
    problems = Problems()
    columns = Columns(cells, path, problems)
    patients, dates = columns.patients(required=True), _dates(columns)
    accessions = columns.text("accession_number")
    # A date can stand in for a long number that Excel has rounded.
    is_spoilt = accessions.str.normalize("NFKC").str.fullmatch(MANGLED_ID) & (dates != "")
    accessions = Columns(
        cells.assign(accession_number=accessions.mask(is_spoilt, "")), path, problems
    ).references("accession_number")
    problems.raise_if_any()
    table = cells.assign(accession_number=accessions, study_date=dates)
    if "report_id" not in cells:
        table["report_id"] = _numbered(accessions.mask(accessions == "", patients + "-" + dates))
    parse_reports(table, path, problems, form.label_set)
    problems.raise_if_any()
    read = [*OURS, "reviewed", "generated", *form.label_set.labels]
    theirs = {
        name: heading for name, heading in cells.attrs["headings"].items() if name not in read
    }
    return table[[*OURS, *table.columns.difference(OURS, sort=False)]].rename(columns=theirs)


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


def _numbered(names: pd.Series) -> pd.Series:
    """A name's second use gets (2)."""
    uses = names.groupby(names).cumcount() + 1
    return names.mask(uses > 1, names + " (" + uses.astype(str) + ")")
