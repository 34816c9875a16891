"""Labelling reports."""

from collections.abc import Iterable
from os import PathLike

import pandas as pd

from nodule_pl.api.calling import Table, config_for, table_at, undisturbed
from nodule_pl.cohort.reports import REQUIRED, parse_reports
from nodule_pl.cohort.review.reviewed_reports import with_reviews
from nodule_pl.config.config import Config
from nodule_pl.supervision.label_export import with_labels
from nodule_pl.supervision.lesion_table import lesion_table
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import SUFFIXES, read_table
from nodule_pl.text.labeller import Lesion
from nodule_pl.workflows.labellers import labeller_for, reviews_for, with_stored_label_set


def label_reports(
    reports: Table | Iterable[str],
    *settings: str,
    language: str | None = None,
    verbose: bool = False,
    **named: object,
) -> pd.DataFrame:
    """The columns of `labels.csv`, for texts, a DataFrame, or the path of a table."""
    config = config_for("label", settings, {"data.language": language, **named})
    cells, parsed, lesions, labels = _read(reports, config, verbose)
    return with_labels(cells, parsed, [main for main, *_ in lesions], labels).reset_index(drop=True)


def label_lesions(
    reports: Table | Iterable[str],
    *settings: str,
    language: str | None = None,
    verbose: bool = False,
    **named: object,
) -> pd.DataFrame:
    """The columns of `labels.lesions.csv`, for whatever `label_reports` takes."""
    config = config_for("label", settings, {"data.language": language, **named})
    return lesion_table(*_read(reports, config, verbose)[1:])


def _read(
    reports: Table | Iterable[str], config: Config, verbose: bool
) -> tuple[pd.DataFrame, pd.DataFrame, list[list[Lesion]], list[str]]:
    """The table's cells, its reports, their lesions, and the names of the labels."""
    if isinstance(reports, str) and not reports.lower().endswith((*SUFFIXES, ".xls", ".txt")):
        reports = [reports]
    if not isinstance(reports, str | PathLike | pd.DataFrame):
        texts = list(reports)
        reports = pd.DataFrame({"report_id": range(1, len(texts) + 1), "text": texts})
    with undisturbed(config, verbose):
        config = with_stored_label_set(config)
        labeller, form = labeller_for(config), config.data
        path, frame = table_at(reports, "reports", form)
        cells = read_table(path, REQUIRED, form, frame)
        parsed = parse_reports(cells, path, problems := Problems(), form.label_set)
        problems.raise_if_any()
        if frame is None:
            parsed, _ = with_reviews(parsed, reviews_for(config, path), form.label_set.labels)
        return cells, parsed, labeller.read(parsed["text"].tolist()), labeller.labels
