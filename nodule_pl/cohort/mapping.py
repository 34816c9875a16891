"""Seeing that every entry of `data.columns` takes effect."""

from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from itertools import chain
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.facts import FACTS
from nodule_pl.cohort.position_columns import WAYS
from nodule_pl.cohort.reports import is_our_output
from nodule_pl.errors import InputError
from nodule_pl.tables.format import TableFormat, folded
from nodule_pl.tables.reading import cells_of, stream_table

# The columns that we read besides labels, and those by which the header is found.
COLUMNS = {
    "nodules": [
        *["nodule_id", "patient_id", "image", "series", "diameter_mm", "split", "report_id"],
        *["location", "lesion", "mark", *FACTS, *chain(*WAYS.values())],
    ],
    "reports": ["report_id", "patient_id", "text", "reviewed", "generated"],
}
COLUMNS["reports with scans"] = [*COLUMNS["reports"], "image", "series"]
COLUMNS["RIS sheet"] = [*COLUMNS["reports"], "accession_number", "study_date"]
COLUMNS["RIS sheet"] += ["version", "report_time", "report_status"]
LANDMARKS = {
    "nodules": ["nodule_id", "image"],
    "reports": ["report_id", "text"],
    "reports with scans": ["report_id", "text", "image"],
    "RIS sheet": ["patient_id", "text"],
}


def check_names(form: TableFormat, *, also: Collection[str] = ()) -> None:
    known = [*(name for kind in COLUMNS for name in _columns(kind, form)), *map(folded, also)]
    for name in form.columns:
        if folded(name) not in known:
            close = get_close_matches(folded(name), known, n=1)
            hint = f"Did you mean {close[0]}?" if close else "docs/cohort.md lists them."
            raise InputError(f"data.columns.{name} names no column that nodule_pl reads. {hint}")


def check_headings(
    columns: Mapping[str, object], tables: Sequence[tuple[str, Path | pd.DataFrame, TableFormat]]
) -> None:
    """`tables` are all that a command reads: the kind of each, its path and its format."""
    unmet = {folded(name): theirs for name, theirs in columns.items()}
    for kind, path, form in tables if unmet else ():
        if isinstance(path, pd.DataFrame):
            table = cells_of(path.head(1), Path(kind), LANDMARKS[kind], form)
        else:
            table = next(stream_table(path, LANDMARKS[kind], form))
        for name, heading in table.attrs["headings"].items():
            # Labelling gives the columns that it reads our own headings.
            if name in _columns(kind, form) and (form.maps(str(heading)) or is_our_output(table)):
                unmet.pop(name, None)
    for name, theirs in unmet.items():
        searched = " or ".join(
            str(path) if isinstance(path, Path) else kind
            for kind, path, form in tables
            if name in _columns(kind, form)
        )
        if searched:
            raise InputError(
                f"data.columns.{name}={theirs}: there is no such heading in {searched}. "
                "Check its spelling."
            )
        raise InputError(f"This command reads no table with the column {name}. Leave it unmapped.")


def _columns(kind: str, form: TableFormat) -> list[str]:
    labels = form.label_set.class_names if kind == "nodules" else form.label_set.labels
    return [*COLUMNS[kind], *labels]
