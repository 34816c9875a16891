"""Joining each report to its exam. Every key that both have must agree, and nothing is guessed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from datetime import date

from nodule_pl.cohort.identity import ANONYMISERS_ID, patient_key, same_patient
from nodule_pl.cohort.reasons import Reason
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.pacs.report import Report
from nodule_pl.sources.pacs.versions import is_amended

# A sheet may give the day of signing. This many days may pass after the scan: where the accession
# numbers agree, where only the patient does, and before a report is amended.
SIGNED_WITHIN, SIGNED_WITHIN_BY_DATE, AMENDED_WITHIN = 14, 7, 180
MODALITY_HEADINGS = ["modality", "モダリティ", "検査種別"]
OTHER_MODALITY = re.compile(
    r"\W*(?:胸部|chest )?(?:cr|dx|xr|cxr|mri?|us|単純(?:写真|撮影)|一般撮影"
    r"|(?:単純)?x線(?:写真|撮影|検査)?|radiographs?|x-?ray)\s*(?:$|[^\w\s]|\n|正面|pa\b)"
)
# These show that the sheet and the export are of different people or years.
CONFLICTS = (Reason.OTHER_PATIENT, Reason.OTHER_DATE, Reason.NOT_ONE_TO_ONE)


def join(reports: list[Report], exams: list[Exam], anonymised: Collection[str]) -> None:
    """Gives each report its exam, or why it has none. `anonymised` are the UIDs of the exams whose
    patient ids, as the user has said, are not the sheet's."""
    joiner, claims = Joiner(reports, exams, anonymised), defaultdict[Exam, list[Report]](list)
    for report in reports:
        report.join_to(joiner.exam_of(report))
        if report.exam:
            claims[report.exam].append(report)
    for exam, rivals in claims.items():
        _keep_closest(exam, rivals)
    keep_one_to_one([report for report in reports if report.exam and report.exam.uid in anonymised])


class Joiner:
    def __init__(
        self, reports: list[Report], exams: list[Exam], anonymised: Collection[str]
    ) -> None:
        self._anonymised = anonymised
        self._by_accession, self._by_patient = (
            defaultdict[str, list[Exam]](list),
            defaultdict[str, list[Exam]](list),
        )
        for exam in exams:
            self._by_accession[_number(exam.accession)].append(exam)
            if exam.uid not in anonymised:
                self._by_patient[patient_key(exam.patient_id)].append(exam)
        self._spellings = defaultdict[str, set[str]](set)
        for spelling in {*(row["patient_id"] for row in reports), *(e.patient_id for e in exams)}:
            self._spellings[patient_key(spelling)].add(spelling)

    def exam_of(self, report: Report) -> Exam | str:
        accession = _number(report["accession_number"])
        if not (accession or report["study_date"]):
            return Reason.NO_KEYS
        numbered = self._by_accession.get(accession, []) if accession else []
        own = [exam for exam in numbered if self._is_patients(exam, report)]
        if found := _nearest(report, own, SIGNED_WITHIN):
            return _the_one(report, found)
        if not own and _is_of_another_modality(report):
            return Reason.NOT_CT
        alike = self._by_patient.get(patient_key(report["patient_id"]), [])
        dated = [exam for exam in alike if exam.date and report["study_date"]]
        unnumbered = [exam for exam in dated if not (accession and _number(exam.accession))]
        found = _nearest(report, unnumbered, SIGNED_WITHIN_BY_DATE)
        if theirs := [exam for exam in found if self._is_patients(exam, report)]:
            return _the_one(report, theirs)
        if own:
            return Reason.OTHER_DATE.because(f"{own[0].date}, not {report['study_date']}")
        if others := numbered or found:
            return other_patient(report["patient_id"], others[0])
        same_day = [exam.accession for exam in dated if exam.date == report["study_date"]]
        return Reason.OTHER_ACCESSION.because(same_day[0]) if same_day else Reason.NO_STUDY

    def _is_patients(self, exam: Exam, report: Report) -> bool:
        """1234567 stands for neither 123-4567 nor 12-34567 where there are both."""
        ours, theirs = report["patient_id"], exam.patient_id
        return exam.uid in self._anonymised or all(
            same_patient(ours, spelling) == same_patient(theirs, spelling)
            for spelling in self._spellings[patient_key(ours)]
        )


def other_patient(patient_id: str, exam: Exam) -> str:
    ids = f"the report has {patient_id!r}, and the DICOM {exam.patient_id!r}"
    return Reason.OTHER_PATIENT.because(ids)


def _is_of_another_modality(report: Report) -> bool:
    """By its column of modality, or by the title that it opens with."""
    given = " ".join(report[heading] for heading in MODALITY_HEADINGS)
    said = unicodedata.normalize("NFKC", given.strip() or report["text"][:40]).lower()
    return "ct" not in said and bool(OTHER_MODALITY.match(said))


def _number(accession: str) -> str:
    """Nothing for a filler such as 0 or -."""
    return "" if ANONYMISERS_ID.fullmatch(key := patient_key(accession)) else key


def _days_after(exam: Exam, report: Report) -> int:
    if not (exam.date and report["study_date"]):
        return 0
    return (date.fromisoformat(report["study_date"]) - date.fromisoformat(exam.date)).days


def _nearest(report: Report, exams: list[Exam], days: int) -> list[Exam]:
    """Those of the report's own day or, failing that, of the days before it."""
    if exact := [exam for exam in exams if _days_after(exam, report) == 0]:
        return exact
    if exams and days == SIGNED_WITHIN and is_amended(report):
        days = AMENDED_WITHIN
    return [exam for exam in exams if 0 < _days_after(exam, report) <= days]


def _the_one(report: Report, exams: list[Exam]) -> Exam | str:
    """A study may have been exported again under new UIDs, while its first copy is kept or not."""
    if len(exams) > 1:
        exams = [exam for exam in exams if exam.all_series or not exam.faults] or exams
        if len({(exam.accession, exam.date) for exam in exams}) == 1:
            exams = [exam for exam in exams if exam.uid == report.history.exam] or exams
    return (
        exams[0] if len(exams) == 1 else Reason.SEVERAL_STUDIES.because(f"{len(exams)} CT studies")
    )


def _keep_closest(exam: Exam, rivals: list[Report]) -> None:
    """A report with fewer of an exam's keys than another is of another study, or amends it."""

    def closeness(report: Report) -> int:
        is_numbered = _number(report["accession_number"]) and _number(exam.accession)
        return 2 if is_numbered else _days_after(exam, report) == 0

    best = max(map(closeness, rivals))
    texts = [report["text"] for report in rivals if closeness(report) == best]
    kept = [report for report in rivals if report["text"] in texts or is_amended(report)]
    is_disputed = len({_number(report["accession_number"]) for report in kept} - {""}) > 1
    for report in rivals:
        if is_disputed or report not in kept:
            report.join_to(Reason.OTHER_REPORT)


def keep_one_to_one(reports: list[Report]) -> None:
    """Each pseudonym stands for one patient, and each patient has one. An earlier join stays."""
    patients, pseudonyms = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    pairs = []
    for report, exam in ((report, report.exam) for report in reports if report.exam):
        patient, pseudonym = patient_key(report["patient_id"]), patient_key(exam.patient_id)
        if ANONYMISERS_ID.fullmatch(pseudonym):  # Everyone has it, so it links no two exams.
            pseudonym = exam.uid
        else:
            pseudonyms[patient].add(pseudonym)
        patients[pseudonym].add(patient)
        pairs.append((report, exam, patients[pseudonym], pseudonyms[patient]))
    for report, exam, *partners in pairs:
        if max(map(len, partners)) > 1 and report.history.exam != exam.uid:
            ids = f"{report['patient_id']!r} and {exam.patient_id!r}"
            report.join_to(Reason.NOT_ONE_TO_ONE.because(ids))
