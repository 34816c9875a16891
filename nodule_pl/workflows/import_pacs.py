"""From a PACS export and a RIS sheet to a cohort, new or growing."""

import os
from collections import Counter
from pathlib import Path

from nodule_pl.cohort.cohort import SYNTHETIC_MARK
from nodule_pl.cohort.reasons import Reason
from nodule_pl.cohort.review.reviewed_reports import text_digest
from nodule_pl.config.config import Config
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.locating.cases import Case
from nodule_pl.scans.catalogue import Catalogue, catalogues
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.imported import left_out
from nodule_pl.sources.imported.cohort import ImportedCohort
from nodule_pl.sources.imported.growth import Growth
from nodule_pl.sources.imported.ledger import ExamEntry
from nodule_pl.sources.imported.tables import StoredTable
from nodule_pl.sources.pacs.joining import CONFLICTS
from nodule_pl.sources.pacs.reconciling import Reconciler
from nodule_pl.sources.pacs.sheet import REPORT_COLUMNS, Sheet, read_sheet
from nodule_pl.storage import digest, write_record
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.problems import Row
from nodule_pl.workflows.locator import Locator, locator_for
from nodule_pl.workflows.placed_cohort import (
    describe_placed,
    refuse_if_nothing_was_searched,
    write_placed,
)


def import_pacs(config: Config, export: Path, sheet_path: Path, root: Path) -> None:
    sheet, form = read_sheet(sheet_path, config.data), TableFormat(label_set=config.label_set)
    cohort = ImportedCohort(root / "nodules.csv", config.outputs, form)
    stored, reports = _stored_reports(cohort, config, form)
    catalogue = catalogues([export], config.cache_dir)[export]
    exported = [exam for exam in catalogue.exams if exam.uid]
    if not exported:
        why = "".join(f" {fault}" for fault in [*catalogue.unread.values()][:1])
        raise InputError(f"{export} holds no readable DICOM CT. Name the unpacked export.{why}")
    with locator_for(config) as locator:
        growth = cohort.growth({name: row["text"] for name, row in reports.items()}, locator.read)
        before, known = {*growth.nodules}, {*cohort.ledger.exams}
        exams = _all_exams(cohort, growth, exported, config)
        of_the_text = [*config.label_set.labels, "reviewed"]
        reconciler = Reconciler(reports, cohort.ledger, of_the_text)
        _refuse_strangers(sheet_path, reconciler.take_up(sheet, exams), is_new=not reports)
        cases = _cases_to_place(reconciler, locator, config)
        placements = locator.place(cases)
    if config.locate.shard is not None:
        return
    _withdraw_unjoined(reconciler, growth)
    new = growth.take_up(cases, placements)
    for placement in placements:
        if placement.is_unsearched:  # The next import tries again.
            entry = cohort.ledger.reports[placement.case.report_id]
            entry.located = entry.basis = ""
    moved = cohort.point_to([*exported, *(case.exam for case in cases if case.exam)], growth)

    listed = StoredTable.at(root / left_out.LEFT_OUT).read(["what", "id"], form)
    unused = _left_out(listed.rows, reconciler, growth, sheet, exams, catalogue, export)
    with config.outputs.together(root) as files:
        if (export / SYNTHETIC_MARK).exists() and not (root / SYNTHETIC_MARK).exists():
            write_record(files.draft(root / SYNTHETIC_MARK), {})
        stored.headings = sheet.headings | stored.headings
        stored.write(files, reports.values(), REPORT_COLUMNS)
        listed.write(files, unused, left_out.LEFT_OUT_COLUMNS)
        written = write_placed(config, files, cohort, growth, new)

    describe_placed(growth, placements, written)
    kinds, after = Counter(row["what"] for row in unused), {*growth.nodules}
    say(
        f"Added {len(cohort.ledger.exams.keys() - known):,} of the export's {len(exported):,} CT "
        f"studies and {counted(len(reconciler.added), 'report')}, and took up "
        f"{counted(len(reconciler.amended), 'amended report')}. The cohort gained "
        f"{counted(len(after - before), 'nodule')} and lost {len(before - after):,}."
    )
    if moved:
        say(f"Found the scans of {counted(moved, 'lesion')} again, which had moved.")
    if lapsed := growth.newly_withdrawn & growth.placings.keys():
        say(f"Set aside the reviewed positions of {counted(len(lapsed), 'withdrawn lesion')}.")
    say(
        f"Of the cohort's {counted(len(reports), 'report')}, {kinds['report']:,} gave no nodule. "
        f"Of its studies, {kinds['study']:,} had no report. "
        f"Not used: {counted(kinds['row'], 'row')} of a sheet, and "
        f"{counted(kinds['file'], 'unreadable path')}. Reasons: {listed.path}"
    )
    refuse_if_nothing_was_searched(placements if not before else [])
    say(f"Cohort: {root}")


def _stored_reports(
    cohort: ImportedCohort, config: Config, form: TableFormat
) -> tuple[StoredTable, dict[str, Row]]:
    stored = StoredTable.at(cohort.root / "reports.csv")
    if stored.found is None:
        cohort.ledger.reports.clear()
        return stored, {}
    if not (cohort.unplaced.found or cohort.ledger.reports):
        config.outputs.refuse_if_taken(stored.found)
    sheet = read_sheet(stored.found, form)
    for row in sheet.bad_rows:
        raise InputError(f"{row['_source']}: {row['_fault'].partition(': ')[2]}")
    stored.rows, stored.headings = sheet.rows, sheet.headings
    stored.restore_report_ids(cohort.ledger.reports or [row["report_id"] for row in cohort.rows])
    reports = {row["report_id"]: row for row in stored.rows if row.pop("_source")}
    if len(reports) < len(stored.rows):
        raise InputError(f"{stored.found} repeats a report_id. Give each row its own.")
    return stored, reports


def _all_exams(
    cohort: ImportedCohort, growth: Growth, exported: list[Exam], config: Config
) -> list[Exam]:
    """Those of this export, and those that the cohort remembers or that its rows point to."""
    ledger, found = cohort.ledger, {exam.uid for exam in exported}
    rows = [
        (growth.lesions[name], cohort.root / row["image"])
        for name, row in (growth.unplaced | growth.nodules).items()
        if row["image"] and name in growth.lesions and growth.lesions[name].scan not in ledger.exams
    ]
    folders = [Path(os.path.commonpath(cohort.files_of(image) or [image])) for _, image in rows]
    pointed_to = catalogues([path.resolve() for path in folders if path.is_dir()], config.cache_dir)
    earlier = [exam for catalogue in pointed_to.values() for exam in catalogue.exams if exam.uid]
    exam_of = {series.uid: exam.uid for exam in [*earlier, *exported] for series in exam.all_series}
    for entry, _ in rows:
        if uid := exam_of.get(entry.scan):
            entry.scan = uid
            if report := ledger.reports.get(entry.report_id):
                report.exam = report.exam or uid
    for exam in [*(exam for exam in earlier if exam.uid not in ledger.exams), *exported]:
        ledger.exams[exam.uid] = ExamEntry.of(exam, is_anonymised=not config.data.dicom_ids)
    return exported + [
        entry.as_exam(uid) for uid, entry in ledger.exams.items() if uid not in found
    ]


def _refuse_strangers(sheet: Path, joined: list[Exam | str], *, is_new: bool) -> None:
    """A later sheet may well come before its scans."""
    if any(isinstance(exam, Exam) for exam in joined):
        return
    reasons = [str(reason) for reason in joined]
    if conflicts := [reason for reason in reasons if reason.startswith(CONFLICTS)]:
        raise InputError(
            f"No report of {sheet} is of a study in the export. For {len(conflicts):,} of them, "
            f"{conflicts[0]}. Check that the two belong together. If the export is anonymised, "
            "add data.dicom_ids=false, and if its dates were shifted, leave the sheet's out."
        )
    if is_new:
        raise InputError(f"No report of {sheet} is of a study in the export: {reasons[0]}.")


def _cases_to_place(reconciler: Reconciler, locator: Locator, config: Config) -> list[Case]:
    """Those whose text, exam or settings are not what their rows were made from."""
    ledger, due = reconciler.ledger, {}
    for report_id, exam in reconciler.joined.items():
        entry, report = ledger.reports[report_id], reconciler.reports[report_id]
        if isinstance(exam, Exam):
            was, now = (entry.exam, entry.located), (exam.uid, text_digest(report["text"]))
            if was != now:
                entry.basis = ""
            if exam.all_series or was != now:
                (entry.exam, entry.located), due[report_id] = now, exam
    remembered = catalogues([e.image for e in due.values() if not e.all_series], config.cache_dir)
    reopened = {exam.uid: exam for found in remembered.values() for exam in found.exams}
    reports, cases = [reconciler.reports[report_id] for report_id in due], []
    for report, lesions in zip(
        reports, locator.read([row["text"] for row in reports]), strict=True
    ):
        exam, entry = due[report["report_id"]], ledger.reports[report["report_id"]]
        exam = exam if exam.all_series else reopened.get(exam.uid, exam)
        gone = "" if exam.all_series else Reason.NOT_SEARCHED.because(f"it is not in {exam.image}")
        scans = [(series.uid, series.count, series.size_bytes) for series in exam.series]
        basis = digest(locator.method, scans, [str(lesion.key) for lesion in lesions])[:16]
        if basis != entry.basis:
            entry.basis = basis
            said = report["report_id"], report["patient_id"], report["text"]
            cases.append(Case(*said, lesions, exam, gone))
    return cases


def _withdraw_unjoined(reconciler: Reconciler, growth: Growth) -> None:
    """Rows of format 4 whose scans are out of reach cannot be judged, and so stay."""
    ledger = reconciler.ledger
    for report_id in growth.of_report.keys() - reconciler.reports.keys():
        growth.withdraw(report_id)
    for report_id, reason in reconciler.joined.items():
        if isinstance(reason, str) and report_id in growth.of_report:
            entry, names = ledger.reports[report_id], growth.of_report[report_id]
            if entry.exam or not entry.in_force or not any(growth.lesions[n].scan for n in names):
                growth.withdraw(report_id)
                entry.exam = ""


def _left_out(
    earlier: list[Row],
    reconciler: Reconciler,
    growth: Growth,
    sheet: Sheet,
    exams: list[Exam],
    catalogue: Catalogue,
    export: Path,
) -> list[Row]:
    """With what earlier sheets and exports left out, which this import knows nothing else of."""
    reasons = {name: exam for name, exam in reconciler.joined.items() if isinstance(exam, str)}
    reported = {exam.uid for exam in reconciler.joined.values() if isinstance(exam, Exam)}
    rows = [
        *left_out.of_reports(reconciler.reports.values(), reasons, growth),
        *left_out.of_exams(exam for exam in exams if exam.uid not in reported),
        *left_out.of_sheet([*sheet.bad_rows, *reconciler.unused]),
        *left_out.of_files(catalogue),
    ]
    is_kept = {
        "row": lambda name: not name.startswith(f"{sheet.name}, "),
        "file": lambda name: not Path(name).is_relative_to(export),
        "study": lambda name: name not in reconciler.ledger.exams,
    }
    return rows + [
        row for row in earlier if row["what"] in is_kept and is_kept[row["what"]](row["id"])
    ]
