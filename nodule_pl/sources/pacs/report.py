"""One version of a report, on its way from a sheet to its exam."""

from dataclasses import dataclass, field

from nodule_pl.cohort.review.reviewed_reports import text_digest
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.imported.ledger import ReportEntry

KEYS = ["patient_id", "accession_number", "study_date"]


@dataclass(eq=False)
class Report:
    """`cells` are its row, with the date in ISO form. `source` names that row in a sheet, and is
    empty once it is the cohort's. A `fault` is why the row cannot be read.

    Joining gives it an `exam`, or else a `reason`. `history` is what earlier imports made of it.
    """

    cells: dict[str, str]
    source: str = ""
    fault: str = ""
    exam: Exam | None = None
    reason: str = ""
    history: ReportEntry = field(default_factory=ReportEntry)

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def digest(self) -> str:
        return text_digest(self["text"])

    def join_to(self, found: Exam | str) -> None:
        """An exam, or why it has none."""
        self.exam, self.reason = (found, "") if isinstance(found, Exam) else (None, found)
