"""A report's lesions, and the exam in which they are looked for."""

from dataclasses import dataclass

from nodule_pl.locating.clues import Clues
from nodule_pl.scans.exam import Exam
from nodule_pl.text.labeller import Lesion


@dataclass(frozen=True)
class Case:
    """With no `exam`, there is a `reason` why not, as `Reason.because` gives it."""

    report_id: str
    patient_id: str
    text: str
    lesions: list[Lesion]
    exam: Exam | None = None
    reason: str = ""

    def clues(self, lesion: Lesion, frame: str) -> Clues:
        """For a series in that frame of reference."""
        series, image = lesion.measured.series_number, lesion.measured.image_number
        planes = self.exam.planes(series, image, frame) if self.exam and image else []
        return Clues(lesion.place, lesion.size_mm, lesion.key.opacity, tuple(planes))
