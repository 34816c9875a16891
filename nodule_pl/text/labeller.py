"""What a labeller of any language gives: each report's lesions, with their labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from nodule_pl.places import Place

FOUND, NO_NODULE, EMPTY, OTHER_LANGUAGE = "nodule found", "no nodule", "empty", "other language"
MODEL_FILE = "text_model.pt"
STATED_FROM = 0.5
Span = tuple[int, int]


@dataclass(frozen=True)
class LesionLabels:
    """What a report says of one lesion. `confidences` are in each label as written, 1 or 0.

    `unsettled` are the image classes of which its silence must not be taken for a denial.
    """

    status: str
    labels: list[int]
    confidences: list[float]
    evidence: dict[str, Span]
    about_nodule: list[Span]
    unsettled: frozenset[str] = frozenset()
    place: Place = field(default_factory=Place)
    size_mm: float | None = None
    several: bool = False

    @property
    def confidence(self) -> float:
        return min(self.confidences)

    @property
    def scores(self) -> list[float]:
        """From 0 to 1, and at least `STATED_FROM` for just the labels that are stated."""
        return [
            sure if stated else min(1 - sure, STATED_FROM - 0.001)
            for stated, sure in zip(self.labels, self.confidences, strict=True)
        ]


class Labeller(Protocol):
    @property
    def labels(self) -> list[str]:
        """The names of the labels, in the order of `LesionLabels.labels`."""

    def read(self, texts: Sequence[str], *, main_only: bool = False) -> list[list[LesionLabels]]:
        """Each report's lesions, the main one first. One with none gets a blank and its status.

        With `main_only`, a labeller may leave out `unsettled` and the place and size.
        """

    def save(self, folder: Path) -> None: ...
