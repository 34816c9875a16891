"""Joining each report to its exam. Every key that both have must agree, and nothing is guessed."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date

from nodule_pl.cohort.identity import ANONYMISERS_ID, patient_key, same_patient
from nodule_pl.cohort.reasons import Reason
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.pacs.versions import is_amended
from nodule_pl.tables.problems import Row

# A sheet may give the day of signing. This many days may pass after the scan: where the accession
# numbers agree, where only the patient does, and before a report is amended.
SIGNED_WITHIN, SIGNED_WITHIN_BY_DATE, AMENDED_WITHIN = 14, 7, 180
# These show that the sheet and the export are of different people or years.
CONFLICTS = (Reason.OTHER_PATIENT, Reason.OTHER_DATE, Reason.NOT_ONE_TO_ONE)


def join(reports: list[Row], exams: list[Exam], anonymised: Collection[str]) -> list[Exam | str]:
    """For each report, its exam or why it has none. `anonymised` are the UIDs of the exams whose
    patient ids the user has said are not the sheet's. A report may have the `_exam` that it had."""
    joiner = Joiner(reports, exams, anonymised)
    joined = [joiner.exam_of(report) for report in reports]
    return one_to_one(reports, _closest_claims(reports, joined), anonymised)


class Joiner:
    def __init__(self, reports: list[Row], exams: list[Exam], anonymised: Collection[str]) -> None:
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

    def exam_of(self, report: Row) -> Exam | str:
        accession = _number(report["accession_number"])
        if not (accession or report["study_date"]):
            return Reason.NO_KEYS
        numbered = self._by_accession.get(accession, []) if accession else []
        own = [exam for exam in numbered if self._is_patients(exam, report)]
        if found := _nearest(report, own, SIGNED_WITHIN):
            return _the_one(report, found)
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

    def _is_patients(self, exam: Exam, report: Row) -> bool:
        """1234567 stands for neither 123-4567 nor 12-34567 where there are both."""
        ours, theirs = report["patient_id"], exam.patient_id
        return exam.uid in self._anonymised or all(
            same_patient(ours, spelling) == same_patient(theirs, spelling)
            for spelling in self._spellings[patient_key(ours)]
        )


def other_patient(patient_id: str, exam: Exam) -> str:
    ids = f"the report has {patient_id!r}, and the DICOM {exam.patient_id!r}"
    return Reason.OTHER_PATIENT.because(ids)


def _number(accession: str) -> str:
    """Nothing for a filler such as 0 or -."""
    return "" if ANONYMISERS_ID.fullmatch(key := patient_key(accession)) else key


def _days_after(exam: Exam, report: Row) -> int:
    if not (exam.date and report["study_date"]):
        return 0
    return (date.fromisoformat(report["study_date"]) - date.fromisoformat(exam.date)).days


def _nearest(report: Row, exams: list[Exam], days: int) -> list[Exam]:
    """Those of the report's own day or, failing that, of the days before it."""
    if exact := [exam for exam in exams if _days_after(exam, report) == 0]:
        return exact
    if exams and days == SIGNED_WITHIN and is_amended(report):
        days = AMENDED_WITHIN
    return [exam for exam in exams if 0 < _days_after(exam, report) <= days]


def _the_one(report: Row, exams: list[Exam]) -> Exam | str:
    """A study may have been exported again under new UIDs, while its first copy is kept or not."""
    if len(exams) > 1:
        exams = [exam for exam in exams if exam.image.exists()] or exams
        if len({(exam.accession, exam.date) for exam in exams}) == 1:
            exams = [exam for exam in exams if exam.uid == report.get("_exam")] or exams
    return (
        exams[0] if len(exams) == 1 else Reason.SEVERAL_STUDIES.because(f"{len(exams)} CT studies")
    )


def _closest_claims(reports: list[Row], joined: list[Exam | str]) -> list[Exam | str]:
    """A report with fewer of an exam's keys than another is of another study, or amends it."""
    claims, kept = defaultdict[object, list[int]](list), [*joined]
    for at, exam in enumerate(joined):
        if isinstance(exam, Exam):
            claims[exam.uid, exam.patient_id].append(at)
    for rivals in (places for places in claims.values() if len(places) > 1):
        exam = joined[rivals[0]]
        assert isinstance(exam, Exam)
        numbers = {at: _number(reports[at]["accession_number"]) for at in rivals}
        closeness = {
            at: 2
            if numbers[at] and _number(exam.accession)
            else _days_after(exam, reports[at]) == 0
            for at in rivals
        }
        best = max(closeness.values())
        texts = [reports[at]["text"] for at in rivals if closeness[at] == best]
        for at in rivals:
            if reports[at]["text"] not in texts and not is_amended(reports[at]):
                kept[at] = Reason.OTHER_REPORT
        left = [at for at in rivals if kept[at] is exam]
        if len({numbers[at] for at in left} - {""}) > 1:
            for at in left:
                kept[at] = Reason.OTHER_REPORT
    return kept


def one_to_one(
    reports: list[Row], joined: list[Exam | str], anonymised: Collection[str]
) -> list[Exam | str]:
    """Each pseudonym stands for one patient, and each patient has one. A blank stands for none."""
    pairs, partners = {}, defaultdict[str, set[str]](set)
    for at, (report, exam) in enumerate(zip(reports, joined, strict=True)):
        if isinstance(exam, Exam) and exam.uid in anonymised:
            pseudonym = patient_key(exam.patient_id)
            ours = "sheet " + patient_key(report["patient_id"])
            if ANONYMISERS_ID.fullmatch(pseudonym):
                partners[exam.uid].add(ours)
                pairs[at] = exam, [exam.uid]
            else:
                partners[ours].add(pseudonym)
                partners[pseudonym].add(ours)
                pairs[at] = exam, [ours, pseudonym]
    kept = [*joined]
    for at, (exam, names) in pairs.items():
        if reports[at].get("_exam") != exam.uid and any(len(partners[n]) > 1 for n in names):
            ids = f"{reports[at]['patient_id']!r} and {exam.patient_id!r}"
            kept[at] = Reason.NOT_ONE_TO_ONE.because(ids)
    return kept
