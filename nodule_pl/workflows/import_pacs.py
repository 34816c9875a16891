"""From a PACS export and a RIS sheet to the tables of a cohort."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from nodule_pl.detection.search import Source
from nodule_pl.errors import InputError
from nodule_pl.locating.cases import Case, in_study
from nodule_pl.locating.placing import Placement
from nodule_pl.scans.dicom import FILE_LIST
from nodule_pl.scans.dicom_index import Archive, open_archive
from nodule_pl.sources.pacs.joining import Study, join, studies_of
from nodule_pl.storage import digest
from nodule_pl.workflows.locate import Locator

# A folder may stand for a series if it holds no more than this many times the series' files.
# Otherwise every later run would read all their headers.
CROWDING = 3
LEFT_OUT = ["what", "id", "patient_id", "accession_number", "study_date", "reason"]


@dataclass(frozen=True)
class Import:
    """`lists` are the files of those series that have no folder to themselves."""

    placements: list[Placement]
    left_out: pd.DataFrame
    images: dict[Source, Path]
    lists: dict[Path, tuple[Path, ...]]
    studies: int


def import_pacs(
    export: Path, reports: pd.DataFrame, locator: Locator, *, dicom_ids: bool
) -> Import:
    with open_archive(locator.cache_dir) as archive:
        archive.refresh([export], locator.threads)
        studies = studies_of(archive.series_under(export))
        if not studies:
            raise InputError(
                f"{export} holds no readable DICOM CT. Unpack the export, and name its folder."
            )
        joined = join(reports, studies, dicom_ids=dicom_ids)
        cases = [
            _with_study(case, joined[case.report_id], archive, export)
            for case in locator.read(reports)
        ]
        images = {source: _image_of(source, archive) for case in cases for source in case.sources}
    placements = locator.locate([case for case in cases if case.lesions])
    used = {one.source for one in placements if one.source}
    lists = {images[source]: source.files for source in used if not images[source].is_absolute()}
    left_out = _left_out(reports, cases, placements, studies, joined)
    return Import(placements, left_out, images, lists, len(studies))


def _with_study(case: Case, study: Study | str, archive: Archive, export: Path) -> Case:
    if isinstance(study, str):
        return replace(case, fault=study)
    return in_study(case, archive, export, study.series) if case.lesions else case


def _image_of(source: Source, archive: Archive) -> Path:
    """Its folder, or else the name within the cohort of a list of its files."""
    folder = Path(os.path.commonpath(source.files))
    if archive.count_under(folder) <= CROWDING * len(source.files):
        return folder
    return Path("series", digest(source.series, str(source.files[0]))[:16] + FILE_LIST)


def _left_out(
    reports: pd.DataFrame,
    cases: list[Case],
    placements: list[Placement],
    studies: list[Study],
    joined: dict[str, Study | str],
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
            rows.append(["report", case.report_id, *keys, case.fault or its_reasons[0]])
    reported = {study for study in joined.values() if isinstance(study, Study)}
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
