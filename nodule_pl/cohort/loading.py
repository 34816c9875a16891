"""Reading a cohort's two tables, and checking them against each other."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.cohort import FINGERPRINTED, Cohort
from nodule_pl.cohort.division import divide_patients, drawn_split, listed_splits
from nodule_pl.cohort.identity import (
    SCAN_COLUMNS,
    check_dicom_ids,
    check_one_split_each,
    patient_key,
    same_patient,
    scan_marks,
    unified_ids,
)
from nodule_pl.cohort.nodules import VOUCHED, no_nodules, read_nodules
from nodule_pl.cohort.origins import patients_left_out
from nodule_pl.cohort.reports import no_reports, read_reports
from nodule_pl.cohort.review.decision_log import DecisionLog
from nodule_pl.cohort.review.reviewed import after_review, reviewed_reports
from nodule_pl.cohort.survey import Keeper, survey_nodules
from nodule_pl.cohort.units import check_sides, table_wide_fault
from nodule_pl.console import say
from nodule_pl.detection.nodule import StatusCode
from nodule_pl.errors import InputError
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.tables.format import AS_FOUND, TableFormat
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import EmptyTableError, find_table

# Tables in memory, by the stems of the files that they stand in for.
Frames = Mapping[str, pd.DataFrame]
NO_FRAMES: Frames = {}


def load_cohort(
    root: Path,
    cache_dir: Path,
    form: TableFormat = AS_FOUND,
    given: Frames = NO_FRAMES,
    *,
    keeper: Keeper | None = None,
) -> Cohort:
    """Read and check the cohort in `root`. One `InputError` names every row at fault."""
    problems = Problems()
    nodules, reports = read_tables(
        root, cache_dir, problems, form, given=given, describe_review=True, keeper=keeper
    )
    problems.raise_if_any()
    rows = nodules.set_index("nodule_id").sort_index()
    return Cohort(root, rows, _by_id(reports), form.label_set)


def load_reports_only(table: Path, form: TableFormat = AS_FOUND) -> Cohort:
    """A cohort with no nodules, which is enough to train a text model."""
    problems = Problems()
    reports = read_reports(table, problems, form)
    problems.raise_if_any()
    reports, notes = reviewed_reports(reports, DecisionLog(table.parent), form.label_set)
    for note in notes:
        say(note)
    return cohort_of_reports(table.parent, reports, form.label_set)


def cohort_of_reports(root: Path, reports: pd.DataFrame, label_set: LabelSet) -> Cohort:
    nodules = pd.DataFrame(columns=[*FINGERPRINTED, *label_set.classes, *SCAN_COLUMNS])
    patients = reports["patient_id"].map(unified_ids(nodules, reports["patient_id"]))
    reports = reports.assign(patient_id=patients.mask(patients == "", reports["report_id"]))
    return Cohort(root, nodules, _by_id(reports), label_set)


def read_tables(
    root: Path,
    cache_dir: Path,
    problems: Problems,
    form: TableFormat,
    given: Frames = NO_FRAMES,
    *,
    describe_review: bool = False,
    keeper: Keeper | None = None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The surveyed nodules and the reports by row number, faults and all.

    Each patient has one `patient_id`, however the tables spell it. What was decided in review is
    applied.
    """
    paths = {stem: root / stem for stem in given} or {
        stem: path for stem in ("nodules", "reports") if (path := find_table(root, stem))
    }
    nodules_path, reports_path = paths.get("nodules"), paths.get("reports")
    if nodules_path is None:
        raise InputError(f"{root} is not a cohort. Name a folder with nodules.csv and reports.csv.")
    written = written_tables(nodules_path, reports_path, problems, form, given)
    log = None if given else DecisionLog(root)
    reviewed = after_review(*written, log, form.label_set, problems)
    table, nodules, reports = reviewed.table, reviewed.nodules, reviewed.reports
    if describe_review and reviewed.notes:
        say("\n".join(reviewed.notes))
    if nodules.empty:
        raise InputError(f"{nodules_path} has no rows left. Add one, or place one in review.")
    if reports_path:
        _fill_patients(reports, pd.concat([table, nodules]), reports_path, problems)
    elif (nodules["report_id"] != "").any():
        raise InputError(f"{nodules_path} names reports, but {root} has no reports.csv. Add it.")

    nodules = survey_nodules(
        nodules, problems, cache_dir, in_lung=form.label_set.in_lung, keeper=keeper
    )
    if VOUCHED in nodules:
        vouched = nodules[VOUCHED] & nodules["seen_status"].notna()
        nodules["seen_status"] = nodules["seen_status"].mask(vouched, StatusCode.OK.value)
    texts = dict(zip(reports["report_id"], reports["text"], strict=True))
    if fault := table_wide_fault(nodules, nodules["report_id"].map(texts)):
        problems.add(nodules_path, nodules.index, fault)
    check_sides(nodules, problems)
    _check_links(nodules, reports, nodules_path, problems)
    if form.dicom_ids:
        check_dicom_ids(nodules, problems)

    nodules["seen_scan"] = scan_marks(nodules, dicom_ids=form.dicom_ids)
    splits = divide_patients(replace(reviewed, nodules=nodules), form.label_set)["split"]
    ids = unified_ids(nodules, reports["patient_id"].dropna())
    if (unsplit := table["split"] == "").all():
        nodules["seen_split"] = ""
    else:
        nodules["seen_split"] = splits
        problems.add(
            nodules_path,
            table.index[unsplit],
            "split is empty. Fill it in for every row, or for none to have it made by patient.",
        )
    nodules["split"] = splits
    check_one_split_each(nodules, ids, problems)
    nodules["seen_patient"] = nodules["patient_id"].map(patient_key)
    for rows in (nodules, reports):
        rows["patient_id"] = rows["patient_id"].map(ids)
    return nodules, reports


def splits_to_record(root: Path, label_set: LabelSet, patients: Iterable[str]) -> pd.DataFrame:
    """`splits.csv` for an import that is about to add `patients` to `root`. No scan is opened.

    Every patient who is there already keeps their split.
    """
    known = [listed_splits(root)]
    if path := find_table(root, "nodules"):
        problems, form = Problems(), TableFormat(label_set=label_set)
        written = written_tables(path, find_table(root, "reports"), problems, form)
        reviewed = after_review(*written, DecisionLog(root), label_set, problems)
        problems.raise_if_any()
        known.insert(0, divide_patients(reviewed, label_set))
    added = [(patient, drawn_split(patient_key(patient))) for patient in sorted({*patients})]
    table = pd.concat([*known, pd.DataFrame(added, columns=["patient_id", "split"], dtype=str)])
    table = table[(table != "").all(axis="columns")]
    table = table[~table["patient_id"].map(patient_key).duplicated()]
    return table.sort_values("patient_id", ignore_index=True)


def written_tables(
    nodules_path: Path | None,
    reports_path: Path | None,
    problems: Problems,
    form: TableFormat,
    given: Frames = NO_FRAMES,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The nodules and the reports, with no decision applied. A table that is absent is empty."""
    nodules, reports = no_nodules(form), no_reports(form.label_set)
    if nodules_path:
        with suppress(EmptyTableError):  # Every nodule may have been placed in review.
            frame = given.get("nodules")
            nodules = read_nodules(nodules_path, problems, form, for_training=True, given=frame)
    if reports_path:
        reports = read_reports(reports_path, problems, form, given.get("reports"))
    return nodules, reports


def _by_id(reports: pd.DataFrame) -> pd.DataFrame:
    return reports.set_index("report_id").sort_index()


def _fill_patients(
    reports: pd.DataFrame, nodules: pd.DataFrame, path: Path, problems: Problems
) -> None:
    """A report with no `patient_id` takes that of its nodule, or that which locating found."""
    of_nodule = reports["report_id"].map(
        patients_left_out(path.parent)
        | dict(zip(nodules["report_id"], nodules["patient_id"], strict=True))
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
        elif not same_patient(patient_of_report[report], patient):
            message = (
                f"the nodule is of patient {patient!r}, but its report {report!r} is of patient "
                f"{patient_of_report[report]!r}. Correct one of them."
            )
            problems.add(path, [row], message)
