"""A table of nodules that is to be scored. A cohort's own means what it means in training."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl.cohort.division import divide_patients
from nodule_pl.cohort.nodules import SPLIT_SPELLINGS, no_nodules, read_nodules
from nodule_pl.cohort.position_columns import FILES
from nodule_pl.cohort.positions import marked_places, read_marks, way_of
from nodule_pl.cohort.reports import no_reports, read_reports
from nodule_pl.cohort.review.decision_log import DecisionLog
from nodule_pl.cohort.review.reviewed import after_review
from nodule_pl.console import say
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.errors import InputError
from nodule_pl.interchange.marks.mark import Place
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.parallel import map_in_threads
from nodule_pl.tables.columns import Columns
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.names import FreeNames
from nodule_pl.tables.problems import Problems, Row
from nodule_pl.tables.reading import EmptyTableError, find_table, is_table


def read_for_scoring(
    path: Path, form: TableFormat, given: pd.DataFrame | None = None
) -> pd.DataFrame:
    """The rows of `read_nodules`, each with a `patient_id` and a `split`, which may be empty.

    A cohort's `nodules.csv` has the decisions of review applied, and its automatic splits.
    """
    problems, is_cohort = Problems(), given is None and is_table(path, "nodules")
    try:
        table = read_nodules(path, problems, form, for_training=False, given=given)
    except EmptyTableError:
        if not is_cohort:
            raise
        table = no_nodules(form)  # Every nodule may have been placed in review.
    problems.raise_if_any()
    optional = Columns(table, path, Problems())  # Their faults do not hinder scoring.
    table = table.assign(
        patient_id=optional.text("patient_id"),
        report_id=optional.text("report_id"),
        split=optional.choices("split", SPLIT_SPELLINGS).fillna(""),
    )
    return _as_in_its_cohort(table, path, form) if is_cohort else table


def _as_in_its_cohort(table: pd.DataFrame, path: Path, form: TableFormat) -> pd.DataFrame:
    problems, log, reports = Problems(), DecisionLog(path.parent), no_reports(form.label_set)
    with suppress(InputError):  # The reports only correct the ids of nodules placed in review.
        if log.path.exists() and (reports_path := find_table(path.parent, "reports")):
            reports = read_reports(reports_path, Problems(), form)
    reviewed = after_review(table, reports, log, form.label_set, problems)
    problems.raise_if_any()
    for note in reviewed.notes:
        say(note)
    if (nodules := reviewed.nodules).empty:
        raise InputError(f"{path} has no rows left. Add one, or place one in review.")
    if (table["patient_id"] == "").any():
        return nodules
    return nodules.assign(split=divide_patients(reviewed, form.label_set)["split"])


def with_every_mark(nodules: pd.DataFrame, label_set: LabelSet) -> pd.DataFrame:
    """For the rows of `read_nodules`. Marks become coordinates, so each file is read only here.

    A row that cannot be read is left as it is, for `nodules_in` to say why.
    """
    rows, by_file = nodules.to_dict("records"), dict[tuple[str, str], list[Row]]()
    for row in rows:
        if (way := way_of(row)) in FILES:
            by_file.setdefault((way, row[way]), []).append(row)
    if not by_file:
        return nodules
    places: dict[str, dict[str, Place]] = {}

    def read(file: tuple[str, str]) -> None:
        with suppress(InputError, PermissionError):
            marks = read_marks(file[0], Path(file[1]))
            for row in by_file[file]:
                with suppress(InputError):
                    places[row["nodule_id"]] = marked_places(row, marks)

    map_in_threads(read, [*by_file], "Reading marks")
    ids, expanded = FreeNames(nodules["nodule_id"]), []
    for row in rows:
        its_places = places.get(row["nodule_id"], {})
        for name, (centre_lps_mm, diameter_mm) in its_places.items():
            placed = row | dict(zip(CENTRE_COLUMNS, centre_lps_mm, strict=True))
            placed |= {"diameter_mm": diameter_mm, "position_from": "lps"}
            if len(its_places) > 1:
                # The row's labels were one nodule's, and nothing says whose.
                placed |= dict.fromkeys(label_set.classes, np.nan)
                placed["nodule_id"] = ids.take(f"{row['nodule_id']}/{name}")
            expanded.append(placed)
        if not its_places:
            expanded.append(row)
    return pd.DataFrame(expanded)
