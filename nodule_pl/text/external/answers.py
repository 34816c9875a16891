"""What an external labeller says of a report, checked and turned into lesions."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import compress
from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt, ValidationError

from nodule_pl.labels.label_set import LabelSet
from nodule_pl.places import Place
from nodule_pl.settings import Probability, Settings
from nodule_pl.text.labeller import (
    CHANGES,
    EMPTY,
    FOUND,
    NO_NODULE,
    OTHER_LANGUAGE,
    STATED_FROM,
    Lesion,
)
from nodule_pl.text.reading.measurements import Measurements

STATUSES = (FOUND, NO_NODULE, EMPTY, OTHER_LANGUAGE)


class AnswerError(ValueError):
    """Its message completes "The labeller gave …"."""


class StatedLesion(Settings):
    """The keys of a lesion's dict. All but `labels` and `uncertain` are the lesion table's."""

    labels: frozenset[str]
    uncertain: frozenset[str] = frozenset()
    side: Literal["left", "right"] | None = None
    lobe: Literal["upper", "middle", "lower"] | None = None
    segment: int | None = Field(None, ge=1, le=10)
    size_mm: PositiveFloat | None = None
    solid_size_mm: PositiveFloat | None = None
    previous_size_mm: PositiveFloat | None = None
    series_number: PositiveInt | None = None
    image_number: PositiveInt | None = None
    change: Literal[*CHANGES] | None = None  # type: ignore[valid-type]
    several: bool = False
    confidence: Probability = 1.0
    explanation: str = ""

    def as_lesion(self, text: str, label_set: LabelSet) -> Lesion:
        names = label_set.labels_as_read
        if unknown := (self.labels | self.uncertain) - {*names}:
            raise AnswerError(f"the unknown label {min(unknown)!r}. Use only {', '.join(names)}")
        if both := self.labels & self.uncertain:
            raise AnswerError(f"{min(both)} in both labels and uncertain. Give it in only one")
        _check_consistent(self.labels, label_set)
        only_compared = bool(self.change) and not self.labels
        return Lesion(
            FOUND,
            [int(name in self.labels) for name in names],
            [max(self.confidence, STATED_FROM)] * len(names),
            evidence={},
            about_nodule=[(0, len(text))],
            unsettled=frozenset(
                name
                for name in label_set.present_only
                if only_compared or label_set.classes[name].affirmed_by in self.uncertain
            ),
            place=Place(self.side, self.lobe, self.segment),
            measured=Measurements(**self.model_dump(include={*vars(Measurements())})),
            several=self.several,
            findings=self.labels.intersection(label_set.lung_labels),
            change=self.change or "",
            explanation=self.explanation,
        )


def lesions_in(answer: object, text: str, label_set: LabelSet) -> list[Lesion]:
    """As `Labeller.read` gives them for one report."""
    if not isinstance(answer, list | tuple):
        raise AnswerError(
            f"a {type(answer).__name__}. Give a list of its lesions, or [] if it has none"
        )
    lesions = [
        replace(_lesion(given, text, label_set), number=number)
        for number, given in enumerate(answer, 1)
    ]
    count, status = len(label_set.labels), NO_NODULE if text.strip() else EMPTY
    return lesions or [Lesion(status, [0] * count, [1.0] * count, {}, [])]


def _lesion(given: object, text: str, label_set: LabelSet) -> Lesion:
    if isinstance(given, Lesion):
        _check_whole(given, len(label_set.labels))
        _check_consistent({*compress(label_set.labels_as_read, given.labels)}, label_set)
        return given
    if not isinstance(given, Mapping):
        raise AnswerError(
            f"a {type(given).__name__} as a lesion. Give a dict, such as {{'labels': ['solid']}}"
        )
    # A language model writes null, or nothing, for what is not stated.
    stated = {
        key: value
        for key, value in given.items()
        if not (value is None or (isinstance(value, str) and not value))
    }
    try:
        return StatedLesion.model_validate(stated).as_lesion(text, label_set)
    except ValidationError as error:
        raise AnswerError(_describe(error)) from error


def _check_consistent(stated: Collection[str], label_set: LabelSet) -> None:
    for group in label_set.exclusive_labels:
        if len(clashing := [label for label in group if label in stated]) > 1:
            raise AnswerError(
                f"one lesion {' and '.join(clashing)}, which contradict each other. "
                f"Give at most one of {', '.join(group)}"
            )


def _check_whole(lesion: Lesion, count: int) -> None:
    has_all = len(lesion.labels) == len(lesion.confidences) == count
    for is_right, need in [
        (has_all, f"{count} labels and as many confidences"),
        ({*lesion.labels} <= {0, 1}, "labels that are 1 or 0"),
        (all(STATED_FROM <= sure <= 1 for sure in lesion.confidences), "confidences from 0.5 to 1"),
        (lesion.status in STATUSES, f"a status among {', '.join(STATUSES)}"),
        (lesion.change in ("", *CHANGES), f"no change, or one among {', '.join(CHANGES)}"),
    ]:
        if not is_right:
            raise AnswerError(f"a faulty Lesion. It needs {need}")


def _describe(error: ValidationError) -> str:
    faults = error.errors()
    if unknown := [fault["loc"][0] for fault in faults if fault["type"] == "extra_forbidden"]:
        return f"the unknown key {unknown[0]!r}. Use only {', '.join(StatedLesion.model_fields)}"
    key, value = faults[0]["loc"][0], faults[0]["input"]
    if faults[0]["type"] == "missing":
        return "a lesion with no key 'labels'. Give it [] if none is stated"
    remedy = "Give a list of names" if key in ("labels", "uncertain") else faults[0]["msg"]
    return f"{key}={value!r:.40}. {remedy}"
