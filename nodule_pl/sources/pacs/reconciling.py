"""Taking a sheet's rows into a cohort's reports: adding the new ones, and taking up amendments."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain, count

from nodule_pl.cohort.identity import patient_key, same_patient
from nodule_pl.cohort.reasons import Reason
from nodule_pl.cohort.review.reviewed_reports import text_digest
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.imported.ledger import Ledger, ReportEntry
from nodule_pl.sources.pacs.joining import join
from nodule_pl.sources.pacs.sheet import KEYS, Sheet
from nodule_pl.sources.pacs.versions import is_amended, is_supplement, latest
from nodule_pl.tables.problems import Row


@dataclass
class Reconciler:
    """It updates `reports`, which are the cohort's by id, and the `ledger`.

    `of_the_text` are the columns that no longer hold once a text is amended. Afterwards each report
    is in `joined`, with its exam or why it has none, and `unused` are the sheet's other rows.
    """

    reports: dict[str, Row]
    ledger: Ledger
    of_the_text: list[str]
    joined: dict[str, Exam | str] = field(default_factory=dict)
    added: set[str] = field(default_factory=set)
    amended: set[str] = field(default_factory=set)
    unused: list[Row] = field(default_factory=list)

    def take_up(self, sheet: Sheet, exams: list[Exam]) -> list[Exam | str]:
        """Returns what each row of the sheet was joined to."""
        for report_id, report in self.reports.items():
            entry = self.ledger.reports.setdefault(report_id, ReportEntry())
            entry.texts = entry.texts or [text_digest(report["text"])]
            report["_exam"] = entry.exam
        namesakes = [self._namesake(row) for row in sheet.rows]
        # An amendment that cannot be read must not leave the version before it in force.
        spoilt = [row for row in sheet.bad_rows if row["patient_id"] and is_amended(row)]
        rows = [*self.reports.values(), *sheet.rows, *spoilt]
        anonymised = {uid for uid, exam in self.ledger.exams.items() if exam.is_anonymised}
        joined = join(rows, exams, anonymised)

        # The versions of a report are the rows that share an exam. With none, they are only alike.
        groups, group_of = defaultdict[object, list[int]](list), dict[object, object]()
        known = [*self.reports, *namesakes, *[None] * len(spoilt)]
        for at, (row, name, exam) in enumerate(zip(rows, known, joined, strict=True)):
            likeness = self._likeness(row)
            if isinstance(exam, Exam):
                groups[exam.uid, exam.patient_id].append(at)
            elif at < len(self.reports):
                groups[name].append(at)
                group_of[likeness] = name
            else:
                groups[name or group_of.setdefault(likeness, likeness)].append(at)
        of_sheet = joined[len(self.reports) :][: len(sheet.rows)]
        deleted = {
            entry.exam for name, entry in self.ledger.reports.items() if name not in self.reports
        }
        for places in groups.values():
            versions, exam = [rows[at] for at in places], joined[places[0]]
            if isinstance(exam, Exam) and exam.uid in deleted and "_source" in versions[0]:
                self.unused += [row | {"_fault": Reason.DELETED} for row in versions]
            else:
                self._settle(versions, exam)
        return of_sheet

    def _namesake(self, row: Row) -> str | None:
        """The cohort's report that has the row's id, unless that is a coincidence. The sheet may
        have corrected its date or its accession number since."""
        report = self.reports.get(row["report_id"])
        if not (report and same_patient(report["patient_id"], row["patient_id"])):
            return None
        is_same_text = text_digest(row["text"]) in self._entry(report).texts
        shared = [name for name in KEYS[1:] if row[name] and row[name] == report[name]]
        if not (is_same_text and len(shared) < 2):
            return str(row["report_id"]) if shared else None
        report |= {name: row[name] for name in KEYS}
        return str(row["report_id"])

    def _likeness(self, row: Row) -> tuple[str, ...]:
        text = text_digest(row["text"]) if "_source" in row else self._entry(row).texts[-1]
        return *(patient_key(row[name]) for name in KEYS), text

    def _entry(self, report: Row) -> ReportEntry:
        return self.ledger.reports[report["report_id"]]

    def _settle(self, versions: list[Row], exam: Exam | str) -> None:
        """Leaves at most one of them in force, under the id that the cohort knows it by."""
        ours = [row for row in versions if "_source" not in row]
        theirs = {text_digest(row["text"]): row for row in versions if "_source" in row}
        winner = self._latest(ours, theirs)
        report = self._holder(ours, winner or versions[0])
        entry, lost = self._entry(report), Reason.REPLACED if winner else Reason.NO_LATEST
        is_other = winner and ("_source" in winner or winner["report_id"] != report["report_id"])
        if winner and is_other and text_digest(winner["text"]) != entry.texts[-1]:
            # Until then, a text that the user has corrected in the cohort stays.
            entry.texts.append(text_digest(winner["text"]))
            self._amend(report, {name: cell for name, cell in _cells(winner).items() if cell})
        for row in [*ours, *theirs.values()] if winner and not is_amended(winner) else []:
            if row is not report and is_supplement(row) and row["text"] not in report["text"]:
                self._amend(report, {"text": f"{report['text']}\n{row['text']}"})
                entry.texts.insert(0, text_digest(row["text"]))
        for row in ours:
            self._entry(row).in_force, self.joined[row["report_id"]] = False, lost
            if row is not report and row["text"] in report["text"] and not self._entry(row).located:
                del self.reports[row["report_id"]], self.joined[row["report_id"]]
        entry.in_force, self.joined[report["report_id"]] = bool(winner), exam if winner else lost
        for text, row in theirs.items():
            if text not in entry.texts:
                entry.texts.insert(0, text)
            if text == entry.texts[-1]:  # The sheet may have gained a column.
                report |= {name: cell for name, cell in _cells(row).items() if not report.get(name)}
            elif "_fault" not in row and row["text"] not in report["text"]:
                self.unused.append(row | {"_fault": lost})

    def _latest(self, ours: list[Row], theirs: dict[str, Row]) -> Row | None:
        """Where nothing else says, a sheet with a text that is new is later than the cohort."""
        rows = [*map(self._without_supplements, ours), *theirs.values()]
        whole = [row for row in rows if not is_supplement(row)] or rows
        seen = {text for row in ours for text in self._entry(row).texts}
        is_news = any(text not in seen and row in whole for text, row in theirs.items())

        def arrival(row: Row) -> int:
            if "_source" in row:
                return 2 if is_news else 0
            return 1 if self._entry(row).in_force else -1

        winner = latest(whole, arrival)
        return winner if winner and arrival(winner) >= 0 and "_fault" not in winner else None

    def _without_supplements(self, report: Row) -> Row:
        """The words of those that we appended say nothing of which version it is."""
        text, seen = report["text"], self._entry(report).texts
        ends = (at for at, character in enumerate(text) if character == "\n" and len(seen) > 1)
        end = next((at for at in ends if text_digest(text[:at]) == seen[-1]), None)
        return report | {"text": text[:end]}

    def _holder(self, ours: list[Row], winner: Row) -> Row:
        """The cohort's row that is to hold the winner: if it can be, one whose lesions have ids."""
        if ours:

            def claim(row: Row) -> tuple[bool, ...]:
                is_winner = row["report_id"] == winner["report_id"] and "_source" not in winner
                return bool(self._entry(row).located), is_winner, self._entry(row).in_force

            return max(ours, key=claim)
        day = winner["study_date"]
        name = winner["report_id"] or winner["accession_number"] or f"{winner['patient_id']}-{day}"
        dated = [f"{name}-{day}"] if day and not name.endswith(day) else []
        names = chain([name, *dated], (f"{name} ({number})" for number in count(2)))
        report_id = next(name for name in names if name not in self.ledger.reports)
        self.added.add(report_id)
        self.ledger.reports[report_id] = ReportEntry(texts=[text_digest(winner["text"])])
        return self.reports.setdefault(report_id, _cells(winner) | {"report_id": report_id})

    def _amend(self, report: Row, cells: Row) -> None:
        report |= {name: "" for name in self.of_the_text if name in report} | cells
        self.amended |= {report["report_id"]} - self.added


def _cells(row: Row) -> Row:
    return {name: cell for name, cell in row.items() if name[0] != "_" and name != "report_id"}
