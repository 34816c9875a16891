"""What a labeller of any language gives: each report's lesions, with their labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from pathlib import Path
from typing import Protocol

from nodule_pl.lesion_key import LesionKey
from nodule_pl.places import Place
from nodule_pl.text.reading.measurements import Measurements

FOUND, NO_NODULE, EMPTY, OTHER_LANGUAGE = "nodule found", "no nodule", "empty", "other language"
CHANGES = NEW, LARGER, STABLE, SMALLER = "new", "larger", "stable", "smaller"
MODEL_FILE = "text_model.pt"
STATED_FROM = 0.5
Span = tuple[int, int]


@dataclass(frozen=True)
class Doubt:
    """A sign of a misreading, and the share of the confidence that it takes away."""

    sign: str
    weight: float
    words: str = ""


@dataclass(frozen=True)
class Lesion:
    """What a report says of one lesion. `confidences` are in each label as written, 1 or 0.

    `unsettled` are the image classes of which its silence must not be taken for a denial.
    `number` is its place in the report, from 1 for the main lesion. `findings` are the labels that
    the rules read, which are the same whichever model gives `labels`. `change` is one of `CHANGES`,
    or empty. `known_nodules` is `stable` where the report says so of all the patient's known
    nodules, or of all the others. `explanation` names the rule and the words behind each label.
    """

    status: str
    labels: list[int]
    confidences: list[float]
    evidence: dict[str, Span]
    about_nodule: list[Span]
    unsettled: frozenset[str] = frozenset()
    place: Place = field(default_factory=Place)
    measured: Measurements = field(default_factory=Measurements)
    several: bool = False
    doubts: tuple[Doubt, ...] = ()
    number: int = 1
    findings: frozenset[str] = frozenset()
    change: str = ""
    known_nodules: str = ""
    explanation: str = ""
    by_a_classifier: bool = False

    @property
    def size_mm(self) -> float | None:
        return self.measured.size_mm

    @property
    def key(self) -> LesionKey:
        """What tells it from its report's other lesions, however they are numbered."""
        image_number = self.measured.image_number
        return LesionKey(self.place, self.size_mm, image_number, self.findings, self.number)

    def sentences_in(self, text: str) -> str:
        return " ".join(text[start:end] for start, end in self.about_nodule)

    @cached_property
    def confidence(self) -> float:
        """That of its least certain label, brought towards a half by each doubt."""
        return self._lowered_by_doubts(min(self.confidences))

    @property
    def weight(self) -> float:
        """Its confidence, less a classifier's scores, which are no probabilities."""
        return self._lowered_by_doubts(1) if self.by_a_classifier else self.confidence

    def _lowered_by_doubts(self, confidence: float) -> float:
        kept = prod(1 - doubt.weight for doubt in self.doubts)
        return round(STATED_FROM + (confidence - STATED_FROM) * kept, 3)

    def evidence_in(self, text: str) -> dict[str, str]:
        """The sentence behind each stated label, from the report's own text."""
        return {label: text[start:end] for label, (start, end) in self.evidence.items()}

    def describe_doubts(self) -> str:
        words: dict[str, list[str]] = {}
        for doubt in self.doubts:
            words.setdefault(doubt.sign, []).append(doubt.words)
        return "; ".join(
            f"{sign} ({', '.join(found)})" if any(found) else sign for sign, found in words.items()
        )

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
        """The names of the labels, in the order of `Lesion.labels`."""

    @property
    def is_rules_alone(self) -> bool:
        """Whether it reads with no trained model."""

    def read(self, texts: Sequence[str]) -> list[list[Lesion]]:
        """Each report's lesions, the main one first. One with none gets a blank and its status."""

    def save(self, folder: Path) -> None: ...
