"""From a PACS export and a RIS sheet to the tables of a cohort."""

from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from nodule_pl.errors import InputError
from nodule_pl.locating.cases import Case
from nodule_pl.locating.placing import Placement
from nodule_pl.scans.catalogue import catalogues
from nodule_pl.scans.dicom import FILE_LIST
from nodule_pl.scans.exam import Exam
from nodule_pl.scans.series import Series
from nodule_pl.sources.pacs.joining import join
from nodule_pl.storage import digest
from nodule_pl.workflows.locate import Locator

LEFT_OUT = ["what", "id", "patient_id", "accession_number", "study_date", "reason"]


@dataclass(frozen=True)
class Import:
    """`lists` are the files of those series that have no folder to themselves."""

    placements: list[Placement]
    left_out: pd.DataFrame
    images: dict[Series, Path]
    lists: dict[Path, tuple[Path, ...]]
    studies: int


def import_pacs(
    export: Path, reports: pd.DataFrame, locator: Locator, *, dicom_ids: bool
) -> Import:
    studies = [exam for exam in catalogues([export], locator.cache_dir)[export].exams if exam.uid]
    if not studies:
        raise InputError(
            f"{export} holds no readable DICOM CT. Unpack the export, and name its folder."
        )
    joined = join(reports, studies, dicom_ids=dicom_ids)
    cases = [_with_study(case, joined[case.report_id]) for case in locator.read(reports)]
    placements = locator.locate([case for case in cases if case.lesions])
    images = {one.series: _image_of(one.series) for one in placements if one.series}
    lists = {image: tuple(series.files) for series, image in images.items() if series.is_crowded}
    left_out = _left_out(reports, cases, placements, studies, joined)
    return Import(placements, left_out, images, lists, len(studies))


def _with_study(case: Case, study: Exam | str) -> Case:
    return replace(case, reason=study) if isinstance(study, str) else replace(case, exam=study)


def _image_of(series: Series) -> Path:
    return (
        Path("series", digest(series.uid)[:16] + FILE_LIST) if series.is_crowded else series.image
    )


def _left_out(
    reports: pd.DataFrame,
    cases: list[Case],
    placements: list[Placement],
    studies: list[Exam],
    joined: dict[str, Exam | str],
) -> pd.DataFrame:
    """Every report that gave no nodule, and every study that has no report."""
    reasons: dict[str, list[str]] = {}
    for one in placements:
        reasons.setdefault(one.case.report_id, []).append(one.reason)
    rows = []
    for report, case in zip(reports.to_dict("records"), cases, strict=True):
        its_reasons = reasons.get(
            case.report_id, ["it describes no nodule, or is not in data.language"]
        )
        if all(its_reasons):
            keys = [report[name] for name in LEFT_OUT[2:-1]]
            rows.append(["report", case.report_id, *keys, case.reason or its_reasons[0]])
    reported = {study for study in joined.values() if isinstance(study, Exam)}
    rows += [
        [
            "study",
            study.uid,
            study.patient_id,
            study.accession,
            study.date,
            "no report was joined to it",
        ]
        for study in studies
        if study not in reported
    ]
    return pd.DataFrame(rows, columns=LEFT_OUT)
