"""Taking a sheet's rows into a cohort's reports: adding the new ones, and taking up amendments."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import chain, count

from nodule_pl.cohort.identity import patient_key, same_patient
from nodule_pl.cohort.reasons import Reason
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.imported.ledger import Ledger, ReportEntry
from nodule_pl.sources.pacs.addenda import appended, is_idle
from nodule_pl.sources.pacs.in_force import in_force
from nodule_pl.sources.pacs.joining import join
from nodule_pl.sources.pacs.report import KEYS, Report
from nodule_pl.sources.pacs.versions import is_amended, is_cancelled, latest

# Two shorter texts can be the same by chance.
TELLING_CHARACTERS = 40


@dataclass
class Reconciler:
    """It updates `reports`, which are the cohort's by id, and their entries in the `ledger`.

    `of_the_text` are the columns that no longer hold once a text is amended. `unused` are the
    sheet's rows that it leaves out, each with its reason.
    """

    reports: dict[str, Report]
    ledger: Ledger
    of_the_text: list[str]
    added: set[str] = field(default_factory=set)
    amended: set[str] = field(default_factory=set)
    unused: list[Report] = field(default_factory=list)

    def __post_init__(self) -> None:
        for report_id, report in self.reports.items():
            report.history = self.ledger.reports.setdefault(report_id, ReportEntry())
            report.history.texts = report.history.texts or [report.digest]

    def take_up(self, sheet: list[Report], exams: list[Exam]) -> None:
        self.unused += [replace(row, reason=row.fault) for row in sheet if row.fault]
        # An amendment that cannot be read must not leave the version before it in force.
        rows = [row for row in sheet if not row.fault or (row["patient_id"] and is_amended(row))]
        rows = self._without_refiled(rows)
        namesakes = {row: self._namesake(row) for row in rows}
        anonymised = {uid for uid, exam in self.ledger.exams.items() if exam.is_anonymised}
        join([*self.reports.values(), *rows], exams, anonymised)

        # The versions of a report are the rows that share an exam. With none, they are only alike.
        groups = defaultdict[object, list[Report]](list)
        alike = {_likeness(report): report for report in self.reports.values()}
        for report in self.reports.values():
            groups[report.exam or report].append(report)
        for row in rows:
            groups[row.exam or namesakes[row] or alike.setdefault(_likeness(row), row)].append(row)
        known = self.ledger.reports.items()
        deleted = {entry.exam for report_id, entry in known if report_id not in self.reports}
        for first, *others in groups.values():
            if first.source and first.exam and first.exam.uid in deleted:
                self.unused += [replace(row, reason=Reason.DELETED) for row in (first, *others)]
            elif not all(row.fault for row in (first, *others)):
                self._settle([first, *others])

    def _without_refiled(self, rows: list[Report]) -> list[Report]:
        """A later version of a report may be of another patient, and then the earlier is void."""
        by_id, void = defaultdict[str, list[Report]](list), set[Report]()
        for row in (row for row in rows if row["report_id"]):
            by_id[row["report_id"]].append(row)
        for report_id, versions in by_id.items():
            # Ids may begin again with each sheet.
            own, last = self.reports.get(report_id), versions[-1]
            if own and any(own[name] == last[name] != "" for name in [*KEYS[1:], "text"]):
                versions.append(own)
            if len({patient_key(each["patient_id"]) for each in versions}) > 1 and (
                winner := latest(versions)
            ):
                void |= {
                    v for v in versions if not same_patient(v["patient_id"], winner["patient_id"])
                }
        for version in void:
            version.history.set_aside = Reason.REPLACED
        self.unused += [replace(row, reason=Reason.REPLACED) for row in rows if row in void]
        return [row for row in rows if row not in void]

    def _namesake(self, row: Report) -> Report | None:
        """The cohort's report that has the row's id, unless that is a coincidence. The sheet may
        have corrected its date or its accession number since."""
        report = self.reports.get(row["report_id"])
        if row.fault or not (report and same_patient(report["patient_id"], row["patient_id"])):
            return None
        shares_a_key = any(row[name] and row[name] == report[name] for name in KEYS[1:])
        is_telling = shares_a_key or len(row["text"]) >= TELLING_CHARACTERS
        if is_telling and row.digest == report.history.texts[-1]:
            report.cells |= {name: row[name] for name in KEYS if row[name]}
            return report
        return report if shares_a_key else None

    def _settle(self, versions: list[Report]) -> None:
        """Leaves at most one of them in force, under the id that the cohort knows it by."""
        ours = [version for version in versions if not version.source]
        copies = defaultdict[str, list[Report]](list)
        for version in (version for version in versions if version.source):
            copies[version.digest].append(version)
        theirs = [latest(rows) or rows[-1] for rows in copies.values()]
        winner, addenda = in_force(ours, theirs)
        exam = versions[0].exam or versions[0].reason
        # If it can be, that is the id under which its lesions were placed.
        report = max(
            ours or [self._add(winner or versions[0])],
            key=lambda own: (bool(own.history.located), own is winner, not own.history.set_aside),
        )
        if winner and len(versions) > 1:
            self._update(report, winner, addenda)
        lost, texts = Reason.REPLACED if winner else Reason.NO_LATEST, report.history.texts
        for other in (own for own in ours if own is not report):
            other.history.set_aside = lost
            other.join_to(lost)
            if other["text"] in report["text"] and not other.history.located:
                del self.reports[other["report_id"]]
        for row in theirs:
            if row.digest not in texts:
                texts.insert(0, row.digest)
            if row.digest == texts[-1]:  # The sheet may have gained a column.
                filled = {name: cell for name, cell in report.cells.items() if cell}
                report.cells |= row.cells | filled
                if is_cancelled(row):
                    report.cells |= row.cells | {"report_id": report["report_id"]}
            elif not row.fault and row["text"] not in report["text"]:
                reason = Reason.NO_NEWS if winner and is_idle(row) else lost
                self.unused.append(replace(row, reason=reason))
        report.history.set_aside = "" if winner else report.history.set_aside or lost
        report.join_to(
            Reason.CANCELLED if is_cancelled(report) else report.history.set_aside or exam
        )

    def _add(self, row: Report) -> Report:
        day = row["study_date"]
        name = row["report_id"] or row["accession_number"] or f"{row['patient_id']}-{day}"
        dated = [f"{name}-{day}"] if day and not name.endswith(day) else []
        names = chain([name, *dated], (f"{name} ({number})" for number in count(2)))
        report_id = next(name for name in names if name not in self.ledger.reports)
        history = self.ledger.reports[report_id] = ReportEntry(texts=[row.digest])
        self.reports[report_id] = Report(row.cells | {"report_id": report_id}, history=history)
        self.added.add(report_id)
        return self.reports[report_id]

    def _update(self, report: Report, winner: Report, addenda: list[Report]) -> None:
        """A text that the user has corrected in the cohort stays until the sheet's own changes."""
        if winner is not report and winner.digest != report.history.texts[-1]:
            report.history.texts.append(winner.digest)
            self._amend(
                report,
                {name: cell for name, cell in winner.cells.items() if cell or name == "text"},
            )
        for addendum in addenda:
            if addendum["text"] not in report["text"]:
                self._amend(report, {"text": appended(addendum, report["text"])})
                report.history.texts.insert(0, addendum.digest)

    def _amend(self, report: Report, cells: dict[str, str]) -> None:
        stale = {name: "" for name in self.of_the_text if name in report.cells}
        report.cells |= stale | cells | {"report_id": report["report_id"]}
        self.amended |= {report["report_id"]} - self.added


def _likeness(report: Report) -> tuple[str, ...]:
    text = report.digest if report.source else report.history.texts[-1]
    return *(patient_key(report[name]) for name in KEYS), text
