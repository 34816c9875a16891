"""`reports.csv`: one report per row, with or without its labels."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from pandas.util import hash_pandas_object

from nodule_pl.errors import InputError
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.tables.columns import Columns
from nodule_pl.tables.format import AS_FOUND, TableFormat
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import read_table, stream_table

REQUIRED = ["report_id", "text"]
# Only a cohort with reviewed reports has this column.
REVIEWED_LESIONS = "seen_lesions"
NOT_LABELS = [*REQUIRED, "patient_id", "generated", REVIEWED_LESIONS]
GENERATED_NOTE = "{:,} of the reports are generated, and easier to label than real ones."
MAX_REPORT_CHARACTERS = 20_000


def read_reports(
    path: Path, problems: Problems, form: TableFormat = AS_FOUND, given: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Ids, text, and the labels, which are NaN unless a person stands behind them."""
    return parse_reports(read_table(path, REQUIRED, form, given), path, problems, form.label_set)


def stream_reports(
    path: Path, problems: Problems | None = None, form: TableFormat = AS_FOUND
) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """The table in chunks: its cells as text, and the same rows as `read_reports` gives them."""
    for cells in stream_table(path, REQUIRED, form):
        yield cells, parse_reports(cells, path, problems or Problems(), form.label_set)


def check_reports(path: Path, form: TableFormat = AS_FOUND) -> int:
    """Refuse a faulty table before any slow work, without holding it. Returns its length."""
    problems = Problems()
    chunks = stream_reports(path, problems, form)
    ids = pd.concat(hash_pandas_object(reports["report_id"], index=False) for _, reports in chunks)
    problems.raise_if_any()
    repeated = ids.index[ids.duplicated(keep=False)]
    problems.add(path, repeated, "report_id is a duplicate. Give each row its own id.")
    problems.raise_if_any()
    return len(ids)


def no_reports(label_set: LabelSet) -> pd.DataFrame:
    """An empty table with the columns and types that `read_reports` gives."""
    return parse_reports(pd.DataFrame(columns=REQUIRED, dtype=str), Path(), Problems(), label_set)


def is_labelled(reports: pd.DataFrame) -> pd.Series:
    """For a table of `read_reports`: whether a person has given the row any label."""
    return reports.drop(columns=NOT_LABELS, errors="ignore").notna().any(axis=1)


def is_our_output(table: pd.DataFrame) -> bool:
    """Whether the table has any of the columns that labelling adds beside its labels."""
    notes = [f"{name}_{note}" for name in table for note in ("confidence", "evidence")]
    return bool(table.columns.isin(["label_status", "label_confidence", *notes]).any())


def parse_reports(
    cells: pd.DataFrame, path: Path, problems: Problems, label_set: LabelSet
) -> pd.DataFrame:
    columns = Columns(cells, path, problems)
    reports = pd.DataFrame(
        {
            "report_id": columns.ids("report_id"),
            "patient_id": columns.patients(),
            "text": columns.text("text"),
            "generated": columns.flags("generated", empty_means="a real report"),
        }
    )
    columns.complain(
        reports["text"].str.len() > MAX_REPORT_CHARACTERS,
        f"the text is longer than the limit of {MAX_REPORT_CHARACTERS:,} characters. "
        "Keep one report in each row.",
    )
    return reports.join(_trusted_labels(columns, label_set))


def _trusted_labels(columns: Columns, label_set: LabelSet) -> pd.DataFrame:
    """The 16 lung labels are given together or not at all. Any others stand alone."""
    together = label_set.lung_labels
    missing = [name for name in together if name not in columns.table]
    if 0 < len(missing) < len(together):
        raise InputError(
            f"{columns.path} has some label columns but not {', '.join(missing)}. "
            "Give all 16, or none."
        )
    labels = pd.DataFrame(
        {name: columns.flags(name, empty_means="an unlabelled row") for name in label_set.labels},
        columns.table.index,
    )
    trusted = columns.flags("reviewed", empty_means="a row that nobody has checked") == 1
    if "reviewed" not in columns.table:
        if is_our_output(columns.table) and labels.notna().any(axis=None):
            raise InputError(
                f"{columns.path} holds a model's labels, but no column reviewed. Put it back, "
                "with 1 in each row that a person has checked."
            )
        trusted[:] = True
    given = [name for name in together if name not in missing]
    filled = pd.DataFrame({name: columns.text(name) != "" for name in given}, labels.index)
    columns.complain(
        trusted & filled.any(axis=1) & ~filled.all(axis=1),
        "some of the 16 labels are empty. Write 0 for what is not stated, or empty them all.",
    )
    return labels.where(trusted, axis="index")
