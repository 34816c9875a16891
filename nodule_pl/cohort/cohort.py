"""A cohort: its two tables, checked against each other."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.fingerprint import image_digests, table_digest
from nodule_pl.cohort.nodules import CENTRE_COLUMNS, read_nodules
from nodule_pl.cohort.problems import Problems
from nodule_pl.cohort.reports import REPORT_COLUMNS, is_labelled, read_reports
from nodule_pl.cohort.splits import split_by_patient
from nodule_pl.errors import InputError
from nodule_pl.labels import IMAGE_CLASSES, REPORT_LABELS
from nodule_pl.storage import digest

# Generated cohorts carry this file, so that every result on them says so.
SYNTHETIC_MARK = "synthetic.json"
FINGERPRINTED = [
    *["patient_id", "split", "report_id", "location", "image_digest", "diameter_mm"],
    *CENTRE_COLUMNS,
    *IMAGE_CLASSES,
]


@dataclass(frozen=True)
class Cohort:
    """`nodules` is indexed by `nodule_id` and `reports` by `report_id`, both sorted."""

    root: Path
    nodules: pd.DataFrame
    reports: pd.DataFrame

    @property
    def name(self) -> str:
        return self.root.resolve().name

    @property
    def synthetic(self) -> bool:
        return (self.root / SYNTHETIC_MARK).exists()

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that can change a result, and not when the folder moves."""
        return digest(
            table_digest(self.nodules[FINGERPRINTED].reset_index()),
            table_digest(self.reports.reset_index()),
        )

    def split(self, name: str) -> pd.DataFrame:
        return self.nodules[self.nodules["split"] == name]

    def trainable_reports(self) -> pd.DataFrame:
        """The paper's dataset 1: every report but those of `val` and `test` patients."""
        held_out = self.nodules.loc[self.nodules["split"] != "train", "patient_id"]
        return self.reports[~self.reports["patient_id"].isin(held_out)]

    def labelled_training_reports(self) -> pd.DataFrame:
        """The paper's dataset 2: labelled reports that no nodule points to."""
        reports = self.trainable_reports()
        return reports[is_labelled(reports) & ~reports.index.isin(self.nodules["report_id"])]


def load_cohort(root: Path, cache_dir: Path, *, encoding: str | None = None) -> Cohort:
    """Read and check the cohort in `root`. One `InputError` names every row at fault."""
    nodules_path, reports_path = root / "nodules.csv", root / "reports.csv"
    if not nodules_path.is_file():
        raise InputError(f"{root} is not a cohort. Name a folder with nodules.csv and reports.csv.")
    problems = Problems()
    nodules = read_nodules(nodules_path, problems, for_training=True, encoding=encoding)
    if reports_path.exists() or (nodules["report_id"] != "").any():
        reports = read_reports(reports_path, problems, encoding=encoding)
        _fill_patients(reports, nodules, reports_path, problems)
    else:
        reports = pd.DataFrame(columns=REPORT_COLUMNS + REPORT_LABELS)
    if (nodules["split"] == "").all():
        nodules["split"] = split_by_patient(nodules)
    else:
        _check_splits(nodules, nodules_path, problems)
    _check_links(nodules, reports, nodules_path, problems)
    problems.raise_if_any()

    nodules["image_digest"] = image_digests(nodules["image"], cache_dir)
    return Cohort(
        root,
        nodules.set_index("nodule_id").sort_index(),
        reports.set_index("report_id").sort_index(),
    )


def load_reports_only(root: Path, *, encoding: str | None = None) -> Cohort:
    """A folder with just `reports.csv`, which is enough to train a text model."""
    problems = Problems()
    reports = read_reports(root / "reports.csv", problems, encoding=encoding)
    problems.raise_if_any()
    reports["patient_id"] = reports["patient_id"].mask(
        reports["patient_id"] == "", reports["report_id"]
    )
    return Cohort(
        root, pd.DataFrame(columns=FINGERPRINTED), reports.set_index("report_id").sort_index()
    )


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


def _check_splits(nodules: pd.DataFrame, path: Path, problems: Problems) -> None:
    problems.add(
        path,
        nodules.index[nodules["split"] == ""],
        "split is empty. Fill it in for every row, or for none to have it made by patient.",
    )
    placed = nodules[(nodules["split"].fillna("") != "") & (nodules["patient_id"] != "")]
    straddling = placed[placed.groupby("patient_id")["split"].transform("nunique") > 1]
    for patient, rows in straddling.groupby("patient_id"):
        problems.add(
            path,
            rows.index,
            f"patient {patient!r} is in the splits {' and '.join(rows['split'].unique())}. "
            "Keep each patient in one split.",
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
        elif patient_of_report[report] != patient:
            message = (
                f"the nodule is of patient {patient!r}, but its report {report!r} is of patient "
                f"{patient_of_report[report]!r}. Correct one of them."
            )
            problems.add(path, [row], message)
