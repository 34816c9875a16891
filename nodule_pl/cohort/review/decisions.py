"""What a person can decide in review.

Each decision names its subject by id, and keeps what the tables said of it at the time. So a later
edit of a table can be told from the value that the decision corrected.
"""

import uuid
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, FiniteFloat, model_validator

Flags = dict[str, Literal[0, 1]]
Point = tuple[FiniteFloat, FiniteFloat, FiniteFloat]
Answer = Literal["present", "absent", "unsure"]
Verdict = Literal["placed", "confirmed", "not found"]


class Decision(BaseModel, frozen=True):
    """`line` is where it was read in its file."""

    id: str = Field(default_factory=lambda: uuid.uuid4().hex)
    by: str
    at: datetime = Field(default_factory=lambda: datetime.now().astimezone())
    line: int = Field(default=0, exclude=True)

    def is_by(self, name: str) -> bool:
        return self.by.casefold() == name.casefold()


class LesionReview(BaseModel, frozen=True):
    """`described` is its `LesionKey`, and `suggested` are the labeller's labels."""

    described: str
    labels: Flags
    suggested: Flags

    @property
    def key(self) -> str:
        """In format 4, it has only the place and the size, and not even the lesion's number."""
        if self.described.startswith("#"):
            return self.described
        return " ".join([self.described, *filter(self.suggested.get, self.suggested)]).strip()


class ReportReview(Decision, frozen=True):
    """The labels of a report's lesions, the main one first."""

    kind: Literal["report"] = "report"
    report_id: str
    text_digest: str
    in_table: Flags
    sampled: bool
    lesions: list[LesionReview] = Field(min_length=1)

    @property
    def was_read_rightly(self) -> bool:
        return all(lesion.labels == lesion.suggested for lesion in self.lesions)


class AboutNodule(Decision, frozen=True):
    """`seen_at` is its coordinates or the name of its marks, and nothing if it had no row."""

    nodule_id: str
    report_id: str
    lesion: str
    seen_at: Point | str | None
    lesion_key: str = ""
    image: str = ""
    series: str = ""


class Placing(AboutNodule, frozen=True):
    kind: Literal["position"] = "position"
    verdict: Verdict
    patient_id: str
    centre_lps_mm: Point | None = None
    diameter_mm: FiniteFloat | None = None

    @model_validator(mode="after")
    def _has_its_place(self) -> Self:
        if self.verdict == "placed" and not (self.centre_lps_mm and self.diameter_mm):
            raise ValueError("a placed nodule has a centre and a diameter")
        return self


class Rating(AboutNodule, frozen=True):
    kind: Literal["rating"] = "rating"
    split: Literal["train", "val", "test"]
    in_table: Flags
    classes: dict[str, Answer]


class Undoing(Decision, frozen=True):
    kind: Literal["undo"] = "undo"
    undoes: str


AnyDecision = Annotated[ReportReview | Placing | Rating | Undoing, Field(discriminator="kind")]
