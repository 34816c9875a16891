"""Joining each report to its study, and never guessing between two."""

from collections import defaultdict

import pandas as pd

from nodule_pl.cohort.identity import patient_key
from nodule_pl.scans.exam import Exam


def join(reports: pd.DataFrame, studies: list[Exam], *, dicom_ids: bool) -> dict[str, Exam | str]:
    """By `report_id`: its study, or why it has none. Ids match as patients' do, less lost zeros."""
    by_accession, by_day = defaultdict(list), defaultdict(list)
    for study in studies:
        by_accession[patient_key(study.accession)].append(study)
        by_day[patient_key(study.patient_id), study.date].append(study)
    by_accession.pop("", None)
    rows = reports.to_dict("records")
    numbered = {
        row["report_id"]: by_accession.get(patient_key(row["accession_number"]), []) for row in rows
    }
    # After anonymising, no header's patient is the sheet's.
    agree = [_is_of(study, row) for row in rows for study in numbered[row["report_id"]]]
    checks_patients = dicom_ids and (sum(agree) >= len(agree) / 2 or _share_patients(rows, studies))
    joined = {
        row["report_id"]: _by_accession(row, found, checks_patients=checks_patients)
        for row in rows
        if (found := numbered[row["report_id"]])
    }
    claimed = {study for study in joined.values() if isinstance(study, Exam)}
    for row in rows:
        if row["report_id"] not in joined:
            same_day = by_day.get((patient_key(row["patient_id"]), row["study_date"]), [])
            joined[row["report_id"]] = _by_date(row, same_day if row["study_date"] else [], claimed)
    return joined


def _is_of(study: Exam, row: dict[str, str]) -> bool:
    return patient_key(study.patient_id) == patient_key(row["patient_id"])


def _share_patients(rows: list[dict[str, str]], studies: list[Exam]) -> bool:
    return bool(
        {patient_key(row["patient_id"]) for row in rows}
        & {patient_key(study.patient_id) for study in studies}
    )


def _by_accession(row: dict[str, str], studies: list[Exam], *, checks_patients: bool) -> Exam | str:
    if checks_patients and not (studies := [study for study in studies if _is_of(study, row)]):
        return "the study with its accession number is of another patient"
    if len(studies) > 1:
        studies = [study for study in studies if study.date == row["study_date"]] or studies
    return studies[0] if len(studies) == 1 else f"{len(studies)} studies have its accession number"


def _by_date(row: dict[str, str], studies: list[Exam], claimed: set[Exam]) -> Exam | str:
    if not (row["accession_number"] or row["study_date"]):
        return "it has no accession number and no date"
    if len(studies) > 1:
        return f"the patient has {len(studies)} CT studies on that date"
    if not studies:
        return "the export has no CT study with its accession number, or its patient and date"
    if row["accession_number"] and studies[0] in claimed:
        return "the patient's CT study on that date has another report's accession number"
    return studies[0]
