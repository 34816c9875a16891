"""Reading a cohort's two tables, and checking them against each other."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.cohort import FINGERPRINTED, Cohort
from nodule_pl.cohort.identity import (
    check_dicom_ids,
    check_one_split_each,
    patient_key,
    scan_marks,
    unified_ids,
)
from nodule_pl.cohort.nodules import read_nodules
from nodule_pl.cohort.reports import no_reports, read_reports
from nodule_pl.cohort.sides import check_sides
from nodule_pl.cohort.splits import split_by_patient
from nodule_pl.cohort.survey import Viewer, survey_nodules
from nodule_pl.cohort.units import table_wide_fault
from nodule_pl.errors import InputError
from nodule_pl.tables.format import AS_FOUND, TableFormat
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import find_table

# Tables in memory, by the stems of the files that they stand in for.
Frames = Mapping[str, pd.DataFrame]


def load_cohort(
    root: Path, cache_dir: Path, form: TableFormat = AS_FOUND, given: Frames | None = None
) -> Cohort:
    """Read and check the cohort in `root`. One `InputError` names every row at fault."""
    problems = Problems()
    nodules, reports = read_tables(root, cache_dir, problems, form, given=given)
    problems.raise_if_any()
    return Cohort(
        root, nodules.set_index("nodule_id").sort_index(), _by_id(reports), form.label_set
    )


def load_reports_only(table: Path, form: TableFormat = AS_FOUND) -> Cohort:
    """A cohort with no nodules, which is enough to train a text model."""
    problems = Problems()
    reports = read_reports(table, problems, form)
    problems.raise_if_any()
    nodules = pd.DataFrame(
        columns=[*FINGERPRINTED, *form.label_set.classes, "seen_scan", "seen_swatches"]
    )
    patients = reports["patient_id"].map(unified_ids(nodules, reports))
    reports["patient_id"] = patients.mask(patients == "", reports["report_id"])
    return Cohort(table.parent, nodules, _by_id(reports), form.label_set)


def read_tables(
    root: Path,
    cache_dir: Path,
    problems: Problems,
    form: TableFormat,
    viewer: Viewer | None = None,
    given: Frames | None = None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The surveyed nodules and the reports by row number, faults and all.

    Each patient has one `patient_id`, however the tables spell it.
    """
    given = given or {}
    paths = {stem: root / stem for stem in given} or {
        stem: path for stem in ("nodules", "reports") if (path := find_table(root, stem))
    }
    nodules_path, reports_path = paths.get("nodules"), paths.get("reports")
    if nodules_path is None:
        raise InputError(f"{root} is not a cohort. Name a folder with nodules.csv and reports.csv.")
    nodules = read_nodules(
        nodules_path, problems, form, for_training=True, given=given.get("nodules")
    )
    reports = no_reports(form.label_set)
    if reports_path:
        reports = read_reports(reports_path, problems, form, given.get("reports"))
        _fill_patients(reports, nodules, reports_path, problems)
    elif (nodules["report_id"] != "").any():
        raise InputError(f"{nodules_path} names reports, but {root} has no reports.csv. Add it.")

    nodules = survey_nodules(nodules, problems, cache_dir, viewer, in_lung=form.label_set.in_lung)
    texts = dict(zip(reports["report_id"], reports["text"], strict=True))
    if fault := table_wide_fault(nodules, nodules["report_id"].map(texts)):
        problems.add(nodules_path, nodules.index, fault)
    check_sides(nodules, problems)
    _check_links(nodules, reports, nodules_path, problems)
    if form.dicom_ids:
        check_dicom_ids(nodules, problems)

    nodules["seen_scan"] = scan_marks(nodules, dicom_ids=form.dicom_ids)
    ids = unified_ids(nodules, reports)
    check_one_split_each(nodules, ids, problems)
    nodules["seen_patient"] = nodules["patient_id"].map(patient_key)
    for table in (nodules, reports):
        table["patient_id"] = table["patient_id"].map(ids)
    nodules["seen_split"] = nodules["split"]
    if (unplaced := nodules["split"] == "").all():
        nodules["split"] = split_by_patient(nodules, form.label_set)
    else:
        problems.add(
            nodules_path,
            nodules.index[unplaced],
            "split is empty. Fill it in for every row, or for none to have it made by patient.",
        )
    return nodules, reports


def _by_id(reports: pd.DataFrame) -> pd.DataFrame:
    return reports.set_index("report_id").sort_index()


def _fill_patients(
    reports: pd.DataFrame, nodules: pd.DataFrame, path: Path, problems: Problems
) -> None:
    """A report with no `patient_id` takes that of its nodule."""
    of_nodule = reports["report_id"].map(
        dict(zip(nodules["report_id"], nodules["patient_id"], strict=True))
    )
    reports["patient_id"] = reports["patient_id"].mask(reports["patient_id"] == "", of_nodule)
    problems.add(
        path,
        reports.index[reports["patient_id"].isna()],
        "there is no patient_id. Give one, to keep held-out patients out of training.",
    )


def _check_links(
    nodules: pd.DataFrame, reports: pd.DataFrame, path: Path, problems: Problems
) -> None:
    patient_of_report = dict(zip(reports["report_id"], reports["patient_id"], strict=True))
    linked = nodules.loc[nodules["report_id"] != "", ["report_id", "patient_id"]]
    for row, report, patient in linked.itertuples():
        if report not in patient_of_report:
            message = f"report_id {report!r} is not in reports.csv. Add it, or empty the cell."
            problems.add(path, [row], message)
        elif patient_key(patient_of_report[report]) != patient_key(patient):
            message = (
                f"the nodule is of patient {patient!r}, but its report {report!r} is of patient "
                f"{patient_of_report[report]!r}. Correct one of them."
            )
            problems.add(path, [row], message)
