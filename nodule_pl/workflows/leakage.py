"""Seeing that no model has met the patients on whom it is to be tested."""

from dataclasses import dataclass
from pathlib import Path
from shlex import quote

import pandas as pd

from nodule_pl.cohort.cohort import Cohort
from nodule_pl.console import counted
from nodule_pl.errors import InputError
from nodule_pl.runs.learned_from import LearnedFrom
from nodule_pl.tables.problems import Problems


@dataclass(frozen=True)
class Assurance:
    """Sentences on what was compared, and on what could not be. They name no patient."""

    checked: list[str]
    not_checked: list[str]


def check_unseen(
    cohort: Cohort, records: dict[str, LearnedFrom], other_hospitals: list[str]
) -> Assurance:
    """Refuse `test` patients in any model's record. `other_hospitals` are cohorts, by name, whose
    ids mean other people."""
    known = [patients for record in records.values() for patients in record.patients]
    names = [*dict.fromkeys(patients.cohort for patients in known)]
    if stray := [name for name in other_hospitals if name not in names]:
        raise InputError(
            f"evaluate.other_hospitals names {stray[0]}, but the model is known to have learned "
            f"from {', '.join(names) or 'no cohort'}. Correct it, or leave it out."
        )
    rows, problems = cohort.rows[cohort.rows["split"] == "test"], Problems()
    by_id_alone, all_by_id = [], True
    for patients in known:
        by_scan = _whole_patients(rows, patients.has_scan_of(rows))
        by_id = _whole_patients(rows, patients.has_id_of(rows)) & ~by_scan
        where = f"that the model trained on or was chosen on, in the cohort {patients.cohort}."
        _complain(rows[by_scan], f"this patient has a scan {where}", problems)
        all_by_id &= not by_scan.any()
        if by_id.any() and patients.cohort not in other_hospitals:
            _complain(rows[by_id], f"this patient has an id {where}", problems)
            by_id_alone.append(patients.cohort)
    try:
        problems.raise_if_any()
    except InputError as error:
        hospitals = [*dict.fromkeys([*other_hospitals, *by_id_alone])] if all_by_id else []
        raise InputError(f"{error}\n{_remedy(cohort, hospitals)}") from None
    return _assurance(records, other_hospitals)


def _whole_patients(rows: pd.DataFrame, marked: pd.Series) -> pd.Series:
    return rows["patient_id"].isin(rows.loc[marked, "patient_id"])


def _complain(rows: pd.DataFrame, message: str, problems: Problems) -> None:
    if len(rows):
        problems.add(Path(rows["table_path"].iloc[0]), rows["table_row"], message)


def _remedy(cohort: Cohort, hospitals: list[str]) -> str:
    remedy = "A model is tested only on patients that it has not met. Take these rows out."
    if hospitals:
        listed = ",".join(name if name.isidentifier() else f'"{name}"' for name in hospitals)
        return (
            f"{remedy} If they are other people, numbered alike by another "
            f"hospital, add {quote(f'evaluate.other_hospitals=[{listed}]')}"
        )
    if cohort.split_automatically:
        return f"{remedy} If the run divided this very cohort itself, add evaluate.split=test."
    return remedy


def _assurance(records: dict[str, LearnedFrom], other_hospitals: list[str]) -> Assurance:
    checked, gaps = [], dict[str, list[str]]()
    for name, record in records.items():
        for gap in record.gaps:
            gaps.setdefault(gap, []).append(name)
    not_checked = [
        f"The model {models[0]} {gap}."
        if len(models) == 1
        else f"Each of {counted(len(models), 'model')} {gap}."
        for gap, models in gaps.items()
    ]
    for patients in (patients for record in records.values() for patients in record.patients):
        name, by_ids = patients.cohort, patients.cohort not in other_hospitals
        compared = ["patient id"] * bool(patients.ids and by_ids) + ["scan"] * bool(patients.marks)
        if compared:
            checked.append(
                f"No test patient shared a {' or a '.join(compared)} with those that the model "
                f"trained on or was chosen on, in the cohort {name}."
            )
        if not by_ids:
            not_checked.append(
                f"Ids were not compared with the cohort {name}, of another hospital."
            )
        if patients.ids and not patients.marks:
            not_checked.append(
                f"The cohort {name} is known by its ids alone, so a copy "
                "of one of its scans under another id would pass."
            )
    return Assurance([*dict.fromkeys(checked)], [*dict.fromkeys(not_checked)])
