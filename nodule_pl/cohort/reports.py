"""`reports.csv`: one report per row, with or without its 16 labels."""

from pathlib import Path

import pandas as pd

from nodule_pl.cohort.columns import Columns
from nodule_pl.cohort.problems import Problems
from nodule_pl.cohort.tables import read_table
from nodule_pl.errors import InputError
from nodule_pl.labels import REPORT_LABELS

REPORT_COLUMNS = ["report_id", "patient_id", "text"]
MAX_REPORT_CHARACTERS = 20_000


def read_reports(path: Path, problems: Problems, *, encoding: str | None = None) -> pd.DataFrame:
    """Ids, text, and the 16 labels, which are all NaN unless a person stands behind them."""
    columns = Columns(read_table(path, REPORT_COLUMNS, encoding=encoding), path, problems)
    reports = pd.DataFrame(
        {
            "report_id": columns.ids("report_id"),
            "patient_id": columns.text("patient_id", required=True),
            "text": columns.text("text"),
        }
    )
    columns.complain(
        reports["text"].str.len() > MAX_REPORT_CHARACTERS,
        f"the text is longer than the limit of {MAX_REPORT_CHARACTERS:,} characters. "
        "Keep one report in each row.",
    )
    return reports.join(_trusted_labels(columns))


def is_labelled(reports: pd.DataFrame) -> pd.Series:
    return reports[REPORT_LABELS].notna().all(axis=1)


def _trusted_labels(columns: Columns) -> pd.DataFrame:
    missing = [name for name in REPORT_LABELS if name not in columns.table]
    if 0 < len(missing) < len(REPORT_LABELS):
        raise InputError(
            f"{columns.path} has some label columns but not {', '.join(missing)}. "
            "Give all 16, or none."
        )
    labels = pd.DataFrame(
        {name: columns.flags(name, empty_means="an unlabelled row") for name in REPORT_LABELS}
    )
    trusted = columns.flags("reviewed", empty_means="a person's own labels") != 0
    filled = pd.DataFrame({name: columns.text(name) != "" for name in REPORT_LABELS})
    columns.complain(
        trusted & filled.any(axis=1) & ~filled.all(axis=1),
        "some of the 16 labels are empty. Write 0 for what is not stated, or empty them all.",
    )
    labels[~trusted] = float("nan")
    return labels
