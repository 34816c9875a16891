"""From reports that name their scans to a cohort."""

from collections import defaultdict
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.identity import ANONYMISERS_ID, patient_key, same_patient
from nodule_pl.cohort.nodules import paths_in
from nodule_pl.cohort.reasons import Reason
from nodule_pl.cohort.reports import REQUIRED, parse_reports
from nodule_pl.config.config import Config
from nodule_pl.errors import InputError
from nodule_pl.locating.cases import Case
from nodule_pl.scans.catalogue import Catalogue, catalogues
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.imported.cohort import ImportedCohort
from nodule_pl.sources.imported.growth import Growth
from nodule_pl.sources.imported.ledger import Ledger, ReportEntry
from nodule_pl.sources.imported.rows import NODULE_COLUMNS, UNPLACED_COLUMNS
from nodule_pl.sources.imported.tables import StoredTable
from nodule_pl.sources.pacs import left_out
from nodule_pl.sources.pacs.addenda import is_idle
from nodule_pl.sources.pacs.joining import keep_one_to_one, other_patient
from nodule_pl.sources.pacs.report import Report
from nodule_pl.sources.pacs.sheet import own_headings
from nodule_pl.sources.pacs.versions import is_amended, is_cancelled, latest
from nodule_pl.tables.columns import Columns
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import read_table
from nodule_pl.workflows.locator import Locator, locator_for
from nodule_pl.workflows.placed_cohort import (
    describe_placed,
    refuse_if_nothing_was_searched,
    write_placed,
)


def locate_into(config: Config, table: Path, output: Path) -> None:
    """A table named nodules.csv gets the other files of a cohort beside it."""
    cells, root = read_paired_reports(table, config), output.parent
    form, is_a_cohort = TableFormat(label_set=config.label_set), output.stem.lower() == "nodules"
    cohort, stored = (
        ImportedCohort(output, config.outputs, form),
        StoredTable.at(root / "reports.csv"),
    )
    copies_reports = is_a_cohort and not (stored.found and stored.found.samefile(table))
    if copies_reports and stored.found:
        if not cohort.unplaced.found:
            config.outputs.refuse_if_taken(stored.found)
        stored.read(REQUIRED, form).restore_report_ids(cohort.ledger.reports)
    reports = {row["report_id"]: Report(row) for row in stored.rows}
    given = [*map(Report, cells.to_dict("records"))]
    texts = {report["report_id"]: report["text"] for report in [*given, *reports.values()]}
    with locator_for(config) as locator:
        growth = cohort.growth(texts, locator.read)
        given = [_merged(report, reports, cohort.ledger) for report in given]
        placements = locator.place(cases := paired_cases(given, locator, config))
    if config.locate.shard is not None:
        return
    for report_id in growth.of_report.keys() - reports.keys():
        growth.withdraw(report_id)
    new = growth.take_up(cases, placements)
    with config.outputs.together(root) as files:
        if copies_reports:
            stored.headings = own_headings(cells, form) | stored.headings
            rows = [report.cells for report in reports.values()]
            stored.write(files, rows, ["report_id", "patient_id", "text"])
        if is_a_cohort:
            rows = left_out.of_reports(reports.values(), growth)
            StoredTable.at(root / left_out.LEFT_OUT).write(files, rows, left_out.LEFT_OUT_COLUMNS)
        written = write_placed(config, files, cohort, growth, new)
    describe_placed(growth, placements, written)
    refuse_if_nothing_was_searched(placements)


def _merged(given: Report, reports: dict[str, Report], ledger: Ledger) -> Report:
    """The cohort's report of that id, with the table's cells. The user's own edits stay."""
    report = reports.setdefault(report_id := given["report_id"], given)
    if given["patient_id"] and not same_patient(given["patient_id"], report["patient_id"]):
        raise InputError(
            f"The cohort's report {report_id!r} is of patient {report['patient_id']!r}. Give the "
            "new one another report_id, or delete the old one from reports.csv."
        )
    history = ledger.reports.setdefault(report_id, ReportEntry())
    kept = {"text": report["text"]} if history.texts == [given.digest] else {}
    history.texts = [given.digest]
    report.cells |= {
        name: cell for name, cell in given.cells.items() if cell or name == "series"
    } | kept
    return report


def locate(config: Config, cells: pd.DataFrame, *, unplaced: bool) -> pd.DataFrame:
    """One of the tables that `locate_into` writes, for those of `read_paired_reports`."""
    growth = Growth({}, {}, {}, {}, set())
    with locator_for(config) as locator:
        cases = paired_cases([*map(Report, cells.to_dict("records"))], locator, config)
        growth.take_up(cases, locator.place(cases))
    if unplaced:
        table = pd.DataFrame([*growth.unplaced.values()], columns=UNPLACED_COLUMNS)
        return table.astype(dict.fromkeys(["segment", "series_number", "image_number"], "Int64"))
    return pd.DataFrame([*growth.nodules.values()], columns=NODULE_COLUMNS)


def read_paired_reports(
    path: Path, config: Config, given: pd.DataFrame | None = None
) -> pd.DataFrame:
    """The table's cells, with absolute paths."""
    cells, problems = read_table(path, [*REQUIRED, "image"], config.data, given), Problems()
    columns = Columns(cells, path, problems)
    patients = parse_reports(cells, path, problems, config.label_set)["patient_id"]
    images = paths_in(columns, "image", required=True)
    cells = cells.assign(patient_id=patients, image=images, series=columns.text("series"))
    problems.raise_if_any()
    return cells


def paired_cases(reports: list[Report], locator: Locator, config: Config) -> list[Case]:
    """A report with no `patient_id` is given the header's, or else its own id."""
    found = catalogues([Path(report["image"]) for report in reports], config.cache_dir)
    by_exam = defaultdict[str, list[Report]](list)
    for report in reports:
        report.join_to(_exam_of(report, found[Path(report["image"])], config))
        in_header = report.exam.patient_id if report.exam else ""
        report.cells["patient_id"] = report["patient_id"] or in_header or report["report_id"]
        if is_cancelled(report):
            report.join_to(Reason.CANCELLED)
        elif report.exam and not is_idle(report):
            by_exam[report.exam.key].append(report)
    if not config.data.dicom_ids:
        keep_one_to_one([report for report in reports if report.exam and report.exam.uid])
    # Several rows may describe one scan, but a correction replaces the others.
    for versions in (rows for rows in by_exam.values() if any(map(is_amended, rows))):
        for report in {*versions} - {winner := latest(versions)}:
            report.join_to(Reason.REPLACED if winner else Reason.NO_LATEST)
    return [
        Case(row["report_id"], row["patient_id"], row["text"], lesions, row.exam, row.reason)
        for row, lesions in zip(
            reports, locator.read([row["text"] for row in reports]), strict=True
        )
    ]


def _exam_of(report: Report, catalogue: Catalogue, config: Config) -> Exam | str:
    image, series, exams = Path(report["image"]), report["series"], catalogue.exams
    if image.is_dir():
        exams = [exam for exam in exams if exam.uid]
    if (name := series.partition("#")[0]) and any(exam.all_series[0].uid for exam in exams):
        exams = [
            exam.with_only(series)
            for exam in exams
            if any(name in (each.uid, each.number) for each in exam.all_series)
        ]
    if len(exams) > 1:
        fault = f"{image} holds {len(exams)} CT studies. Name the folder of one, or a series' UID."
        return Reason.NOT_SEARCHED.because(fault)
    if not exams:
        fault = f"has no series {series}" if series else "holds no readable DICOM CT slice"
        return Reason.NOT_SEARCHED.because(catalogue.unread.get(image, f"{image} {fault}."))
    ours, theirs = report["patient_id"], exams[0].patient_id
    has_ids = config.data.dicom_ids and ours and not ANONYMISERS_ID.fullmatch(patient_key(theirs))
    return other_patient(ours, exams[0]) if has_ids and not same_patient(ours, theirs) else exams[0]
