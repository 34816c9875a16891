"""The one rule on overlap: no figure comes from a patient that a model learned from."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from shlex import quote

import pandas as pd

from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.identity import patients_of, scan_marks, unified_ids
from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.cohort.overlap import has_id_among
from nodule_pl.cohort.survey import survey_nodules
from nodule_pl.config.config import Config
from nodule_pl.console import counted
from nodule_pl.errors import InputError
from nodule_pl.runs.learned_from import LearnedFrom, learned_from
from nodule_pl.tables.problems import Problems


@dataclass(frozen=True)
class Overlap:
    """For each row, how its patient stands to the models. All of a patient's rows are alike.

    `reasons` say why the models are known to have learned from the patient, and are otherwise
    empty. Those who only chose or calibrated a model were not `trained_on`. `hint` tells the user
    how to declare that equal ids are other people, where only ids were equal.
    """

    reasons: pd.Series
    trained_on: pd.Series
    of_test_patients: pd.Series
    hint: str

    @classmethod
    def of(
        cls, rows: pd.DataFrame, records: Iterable[LearnedFrom], other_hospitals: list[str]
    ) -> "Overlap":
        """For a cohort's rows, or `identified` ones. The ids of `other_hospitals` do not count."""
        known = [patients for record in records for patients in record.patients]
        _check_hospitals(other_hospitals, [patients.cohort for patients in known])
        nobody = trained_on = tested = pd.Series(False, rows.index)
        reasons, same_ids, shares_scans = pd.Series("", rows.index), [], False
        for patients in known:
            by_scan, by_id = whole_patients(rows, patients.has_scan_of(rows)), nobody
            if patients.cohort not in other_hospitals:
                by_id = whole_patients(rows, patients.has_id_of(rows))
                tested = tested | whole_patients(rows, has_id_among(rows, patients.test_ids))
            where = f"that the model trained on or was chosen on, in the cohort {patients.cohort}."
            reasons = reasons.mask(by_id & (reasons == ""), f"this patient has an id {where}")
            reasons = reasons.mask(by_scan, f"this patient has a scan {where}")
            in_val = whole_patients(rows, has_id_among(rows, patients.val_ids))
            trained_on = trained_on | ((by_scan | by_id) & ~in_val)
            same_ids += [patients.cohort] * bool(by_id.any())
            shares_scans |= by_scan.any()
        hint = _hint([*other_hospitals, *same_ids]) if same_ids and not shares_scans else ""
        return cls(reasons, trained_on, tested, hint)

    @property
    def learned_from(self) -> pd.Series:
        return self.reasons != ""


@dataclass(frozen=True)
class Assurance:
    """Sentences on what was compared, and on what could not be. They name no patient."""

    checked: list[str]
    not_checked: list[str]


def whole_patients(rows: pd.DataFrame, marked: pd.Series) -> pd.Series:
    return rows["patient_id"].isin(rows.loc[marked, "patient_id"])


def identified(nodules: pd.DataFrame, config: Config, problems: Problems) -> pd.DataFrame:
    """Rows of a table for scoring, with all that tells whose they are, as a cohort's rows have.

    Only scans that the cache has not seen are read.
    """
    rows = survey_nodules(nodules, problems, config.cache_dir, in_lung=config.label_set.in_lung)
    patients = patients_of(rows)
    rows = rows.assign(patient_id=rows.get("patient_id", ""), seen_patient=patients)
    rows["seen_scan"] = scan_marks(rows, dicom_ids=config.data.dicom_ids)
    rows["patient_id"] = rows["patient_id"].mask(rows["patient_id"] == "", patients)
    return rows.assign(patient_id=rows["patient_id"].map(unified_ids(rows)))


def records_of(files: list[Path], cache_dir: Path) -> dict[str, LearnedFrom]:
    return {name: learned_from(file, cache_dir) for name, file in model_names(files).items()}


def model_names(files: list[Path]) -> dict[str, Path]:
    """Each file by its run's name or its own, with as much of its path as tells them apart."""
    paths = [file.parent if file.name == "model.pt" else file for file in map(Path.resolve, files)]
    depth = 1
    while len({path.parts[-depth:] for path in paths}) < len({*paths}):
        depth += 1
    return {"/".join(path.parts[-depth:]): file for path, file in zip(paths, files, strict=True)}


def rows_for_figures(
    config: Config, files: list[Path], nodules: pd.DataFrame
) -> tuple[pd.DataFrame, list[str]]:
    """The labelled rows on which the models in `files` may be measured, and what to say of that.

    `nodules` come from `read_for_scoring`, and are indexed by `nodule_id`.
    """
    labelled = nodules[has_image_labels(nodules, config.label_set)]
    if labelled.empty:
        return labelled, []
    records, hospitals = records_of(files, config.cache_dir), config.evaluate.other_hospitals
    overlap = Overlap.of(identified(labelled, config, Problems()), records.values(), hospitals)
    notes = [*_assurance(records, hospitals).not_checked]
    if count := overlap.learned_from.sum():
        notes.append(
            f"No AUC or rate comes from patients that the model learned from. That leaves out "
            f"{count:,} of {counted(len(labelled), 'labelled row')}.{overlap.hint}"
        )
    return labelled[~overlap.learned_from], notes


def check_unseen(
    cohort: Cohort, records: dict[str, LearnedFrom], other_hospitals: list[str], remedy: str
) -> Assurance:
    """Refuse a `test` split with patients that any of the models learned from."""
    rows, problems = cohort.rows[cohort.rows["split"] == "test"], Problems()
    overlap = Overlap.of(rows, records.values(), other_hospitals)
    for name, reason in overlap.reasons[overlap.learned_from].items():
        problems.add_for(rows.loc[name], reason)
    try:
        problems.raise_if_any()
    except InputError as error:
        rule = "A model is tested only on patients that it has not learned from."
        raise InputError(f"{error}\n{rule} {remedy}{overlap.hint}") from None
    return _assurance(records, other_hospitals)


def _check_hospitals(other_hospitals: list[str], cohorts: list[str]) -> None:
    if stray := [name for name in other_hospitals if name not in cohorts]:
        raise InputError(
            f"evaluate.other_hospitals names {stray[0]}, but the model is known to have learned "
            f"from {', '.join(dict.fromkeys(cohorts)) or 'no cohort'}. Correct it, or leave it out."
        )


def _hint(hospitals: list[str]) -> str:
    names = (name if name.isidentifier() else f'"{name}"' for name in dict.fromkeys(hospitals))
    setting = quote(f"evaluate.other_hospitals=[{','.join(names)}]")
    return f" If they are other people, numbered alike by another hospital, add {setting}"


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
