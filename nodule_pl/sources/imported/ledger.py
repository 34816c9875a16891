"""What the imports into a cohort have seen and written, so that the next can tell what is new."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from nodule_pl.errors import InputError
from nodule_pl.scans.exam import Exam
from nodule_pl.storage import read_record


class ExamEntry(BaseModel):
    image: str
    patient_id: str
    accession: str
    date: str
    is_anonymised: bool

    @classmethod
    def of(cls, exam: Exam, *, is_anonymised: bool) -> Self:
        keys = {name: getattr(exam, name) for name in ("patient_id", "accession", "date")}
        return cls(image=str(exam.image), is_anonymised=is_anonymised, **keys)

    def as_exam(self, uid: str, export: Path) -> Exam:
        """Enough to join a report to, for an exam that `export` lacks. It has no series."""
        image = Path(self.image)
        faults = () if image.exists() and not image.is_relative_to(export) else ("it has gone",)
        return Exam(image, "", uid, self.patient_id, self.accession, self.date, faults=faults)


class ReportEntry(BaseModel):
    """`texts` are the digests of every version that a sheet has given, ending with the cohort's.

    It was `set_aside` for that reason if it lost to another version, or tied. `exam` is the UID of
    the one that it was joined to. Its rows were made from the text with the digest `located`, and
    `basis` stands for all else that they rest on.
    """

    texts: list[str] = []
    set_aside: str = ""
    exam: str = ""
    located: str = ""
    basis: str = ""


class LesionEntry(BaseModel):
    """`scan` is the exam's UID or the file's path. The rest is of its row as we wrote it."""

    report_id: str
    key: str
    scan: str
    state: Literal["placed", "unplaced", "withdrawn"]
    digest: str = ""
    centre_lps_mm: tuple[float, ...] | None = None


class Ledger(BaseModel):
    """Exams are by UID, reports by id, and lesions by `nodule_id`, which is never reused."""

    exams: dict[str, ExamEntry] = {}
    reports: dict[str, ReportEntry] = {}
    lesions: dict[str, LesionEntry] = {}

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate(read_record(path) if path.exists() else {})
        except ValidationError as error:
            raise InputError(f"{path} is damaged. Restore it from a copy.") from error
