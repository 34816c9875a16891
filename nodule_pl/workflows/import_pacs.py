"""From a PACS export and a RIS sheet to a cohort, new or growing."""

from collections import Counter
from pathlib import Path

from nodule_pl.cohort.cohort import SYNTHETIC_MARK
from nodule_pl.cohort.reasons import Reason
from nodule_pl.cohort.review.reviewed_reports import standing_reviews
from nodule_pl.config.config import Config
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.locating.cases import Case
from nodule_pl.scans.catalogue import catalogues
from nodule_pl.sources.imported.cohort import ImportedCohort
from nodule_pl.sources.imported.growth import Growth
from nodule_pl.sources.imported.tables import StoredTable
from nodule_pl.sources.pacs import left_out
from nodule_pl.sources.pacs.joining import CONFLICTS
from nodule_pl.sources.pacs.reconciling import Reconciler
from nodule_pl.sources.pacs.report import Report
from nodule_pl.sources.pacs.sheet import REPORT_COLUMNS, Sheet, read_sheet
from nodule_pl.storage import digest, write_record
from nodule_pl.tables.format import TableFormat
from nodule_pl.workflows.locator import Locator, locator_for
from nodule_pl.workflows.placed_cohort import (
    describe_placed,
    refuse_if_nothing_was_searched,
    write_placed,
)

# The basis of a report that has yet to be placed, or whose scan could not be searched.
RETRY = "retry"
IF_NOT_ANONYMISED = "If the export is anonymised, add data.dicom_ids=false."
IF_ANONYMISED = (
    "Each patient needs one pseudonym in all exports. If dates were shifted, leave the sheet's out."
)
LISTED = {
    "report": "reports with no nodule",
    "study": "studies with no report",
    "row": "unused rows of sheets",
    "file": "unreadable paths",
}


def import_pacs(config: Config, export: Path, sheet_path: Path, root: Path) -> None:
    form, sheet = TableFormat(label_set=config.label_set), read_sheet(sheet_path, config.data)
    cohort = ImportedCohort(root / "nodules.csv", config.outputs, form)
    stored, reports = _stored_reports(cohort, config, form)
    catalogue = catalogues([export], config.cache_dir)[export]
    if not (exported := [exam for exam in catalogue.exams if exam.uid]):
        why = next(iter(catalogue.unread.values()), "Name the folder of the unpacked export.")
        raise InputError(f"{export} holds no readable DICOM CT. {why}")

    with locator_for(config) as locator:
        growth = cohort.growth({name: row["text"] for name, row in reports.items()}, locator.read)
        had_nodules, had_exams = {*growth.nodules}, {*cohort.ledger.exams}
        is_anonymised = not config.data.dicom_ids
        exams = cohort.exams_with(
            export, exported, growth, config.cache_dir, is_anonymised=is_anonymised
        )
        reconciler = Reconciler(reports, cohort.ledger, [*config.label_set.labels, "reviewed"])
        reconciler.take_up(sheet.rows, exams)
        _refuse_strangers(sheet, is_anonymised, is_new=reports.keys() == reconciler.added)
        _refuse_to_empty(root, [*reports.values()])
        cases = _cases_to_place([*reports.values()], locator, config.cache_dir)
        placements = locator.place(cases)
    if config.locate.shard is not None:
        return

    _withdraw_unjoined(reports, growth)
    new = growth.take_up(cases, placements)
    for placement in placements:
        if placement.is_unsearched:
            reports[placement.case.report_id].history.basis = RETRY
    moved = cohort.point_to([*exported, *(case.exam for case in cases if case.exam)], growth)

    listed = StoredTable.at(root / left_out.LEFT_OUT).read(["what", "id"], form)
    reported = {report.exam.uid for report in reports.values() if report.exam}
    unused = [
        *left_out.of_reports(reports.values(), growth),
        *left_out.of_exams(exam for exam in exams if exam.uid not in reported),
        *left_out.of_sheet(reconciler.unused),
        *left_out.of_files(catalogue),
        *left_out.of_earlier_imports(listed.rows, sheet.path, export, cohort.ledger),
    ]
    with config.outputs.together(root) as files:
        if (export / SYNTHETIC_MARK).exists() and not (root / SYNTHETIC_MARK).exists():
            write_record(files.draft(root / SYNTHETIC_MARK), {})
        stored.headings = sheet.headings | stored.headings
        stored.write(files, [report.cells for report in reports.values()], REPORT_COLUMNS)
        listed.write(files, unused, left_out.LEFT_OUT_COLUMNS)
        written = write_placed(config, files, cohort, growth, new)

    reviewed = {review.report_id for review in standing_reviews(stored.path)}
    describe_placed(growth, placements, written)
    _say_counts(
        "This import",
        {
            "studies added": len({exam.uid for exam in exported} - had_exams),
            "reports added": len(reconciler.added),
            "reports amended": len(reconciler.amended),
            "nodules added": len(growth.nodules.keys() - had_nodules),
            "nodules withdrawn": len(had_nodules - growth.nodules.keys()),
            "reviewed positions set aside": len(growth.newly_withdrawn & growth.placings.keys()),
            "reviews of amended reports set aside": len(reconciler.amended & reviewed),
            "lesions whose scans had moved": moved,
        },
    )
    kinds = Counter(row["what"] for row in unused)
    _say_counts(f"Listed in {listed.path}", {name: kinds[kind] for kind, name in LISTED.items()})
    refuse_if_nothing_was_searched([] if had_nodules else placements)
    say(f"Cohort: {root}, with {counted(len(growth.nodules), 'nodule')}.")


def _stored_reports(
    cohort: ImportedCohort, config: Config, form: TableFormat
) -> tuple[StoredTable, dict[str, Report]]:
    stored = StoredTable.at(cohort.root / "reports.csv")
    if stored.found is None:
        cohort.ledger.reports.clear()
        return stored, {}
    if not (cohort.unplaced.found or cohort.ledger.reports):
        config.outputs.refuse_if_taken(stored.found)
    sheet = read_sheet(stored.found, form)
    if bad := next((row for row in sheet.rows if row.fault), None):
        raise InputError(f"{bad.source}: {bad.fault.partition(': ')[2]}")
    stored.rows, stored.headings = [row.cells for row in sheet.rows], sheet.headings
    stored.restore_report_ids(cohort.ledger.reports or {row["report_id"] for row in cohort.rows})
    reports = {cells["report_id"]: Report(cells) for cells in stored.rows}
    if len(reports) < len(stored.rows):
        raise InputError(f"{stored.found} repeats a report_id. Give each row its own.")
    return stored, reports


def _refuse_strangers(sheet: Sheet, is_anonymised: bool, *, is_new: bool) -> None:
    """A later sheet may well come before its scans."""
    if any(row.exam for row in sheet.rows):
        return
    refusal = f"No report of {sheet.path} is of a study in the export"
    reasons = [row.reason for row in sheet.rows if not row.fault]
    if conflicts := [reason for reason in reasons if reason.startswith(CONFLICTS)]:
        raise InputError(
            f"{refusal}. For {len(conflicts):,} of them, {conflicts[0]}. Check that the two belong "
            f"together. {IF_ANONYMISED if is_anonymised else IF_NOT_ANONYMISED}"
        )
    if is_new:
        raise InputError(f"{refusal}. For the first, {reasons[0]}.")


def _refuse_to_empty(root: Path, reports: list[Report]) -> None:
    """Format 4 took an export to be anonymised where no patient agreed, and did not record that."""
    joined = [report for report in reports if report.history.exam and not report.history.basis]
    differs = any(report.reason.startswith(Reason.OTHER_PATIENT) for report in joined)
    if differs and not any(report.exam for report in joined):
        raise InputError(
            f"The nodules of {root} lie in scans with other patient ids. If its export was "
            "anonymised, import that again with data.dicom_ids=false. If not, start a new cohort."
        )


def _cases_to_place(reports: list[Report], locator: Locator, cache_dir: Path) -> list[Case]:
    """Those whose text, exam or settings are not what their rows were made from."""
    due = []
    for report, exam in ((report, report.exam) for report in reports if report.exam):
        history = report.history
        if (history.exam, history.located) != (exam.uid, report.digest):
            history.exam, history.located, history.basis = exam.uid, report.digest, RETRY
        if exam.all_series or history.basis == RETRY:
            due.append((report, exam))
    # An exam of an earlier export comes without its series.
    found = catalogues([exam.image for _, exam in due if not exam.all_series], cache_dir)
    reopened = {exam.uid: exam for catalogue in found.values() for exam in catalogue.exams}
    read, cases = locator.read([report["text"] for report, _ in due]), []
    for (report, joined), lesions in zip(due, read, strict=True):
        exam = joined if joined.all_series else reopened.get(joined.uid, joined)
        gone = "" if exam.all_series else Reason.NOT_SEARCHED.because(f"it is not in {exam.image}")
        scans = [(series.uid, series.count, series.size_bytes) for series in exam.series]
        basis = digest(locator.method, scans, [str(lesion.key) for lesion in lesions])[:16]
        if basis != report.history.basis:
            report.history.basis = basis
            said = report["report_id"], report["patient_id"], report["text"]
            cases.append(Case(*said, lesions, exam, gone))
    return cases


def _withdraw_unjoined(reports: dict[str, Report], growth: Growth) -> None:
    for report_id, names in growth.of_report.items():
        if (report := reports.get(report_id)) is None:
            growth.withdraw(report_id)
        elif report.exam is None:
            # Rows of format 4 whose scans are out of reach cannot be judged, and so stay.
            is_unknown = not report.history.exam and any(growth.lesions[n].scan for n in names)
            if report.history.set_aside or not is_unknown:
                growth.withdraw(report_id)
                report.history.exam = ""


def _say_counts(title: str, counts: dict[str, int]) -> None:
    listed = ", ".join(f"{name} {count:,}" for name, count in counts.items() if count)
    say(f"{title}: {listed or 'nothing'}.")
