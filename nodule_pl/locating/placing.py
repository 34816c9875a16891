"""Where each reported lesion was placed, or why it was not."""

from dataclasses import dataclass, replace

import numpy as np

from nodule_pl.detection.search import Search, Source
from nodule_pl.locating.cases import Case, Reported
from nodule_pl.locating.choosing import Choice, choose

GROUP = "the report singles out none of several nodules"
NO_CLUE = "the report gives no side, size or image number"
OTHER_SIDE, PLAINLY = "the candidate that fits lies on the other side", 0.95
# A report's other lesions are tiny or vague by this point, and would only slow the assignment.
MOST_LESIONS = 20


@dataclass(frozen=True)
class Placement:
    """It is placed if there is no `reason` why not. `series` names the volume of `source`."""

    case: Case
    lesion: Reported
    choice: Choice
    reason: str
    source: Source | None = None
    series: str = ""
    is_faulty: bool = False  # Its scan is missing, or could not be searched.
    passed_over: str = ""

    @property
    def name(self) -> str:
        return f"{self.case.report_id}-{self.lesion.number}"


def unsearched(case: Case, reason: str) -> list[Placement]:
    return [
        Placement(case, lesion, Choice([], 1), reason, is_faulty=True) for lesion in case.lesions
    ]


def place(case: Case, used: int, search: Search, min_confidence: float) -> list[Placement]:
    source = case.sources[used]
    if search.fault:
        return [
            replace(one, source=source, series=source.series)
            for one in unsearched(case, search.fault)
        ]
    wanted = [lesion for lesion in case.lesions if not why_unplaceable(lesion)][:MOST_LESIONS]
    choices = choose([lesion.clues(case.frames[used]) for lesion in wanted], search.candidates)
    by_number = {lesion.number: choice for lesion, choice in zip(wanted, choices, strict=True)}
    placements = []
    for lesion in case.lesions:
        choice = by_number.get(lesion.number, Choice([], 1))
        reason = why_unplaceable(lesion) or _doubt(lesion, choice, search, min_confidence)
        placements.append(
            Placement(
                case, lesion, choice, reason, source, search.series, passed_over=search.passed_over
            )
        )
    return placements


def _doubt(lesion: Reported, choice: Choice, search: Search, min_confidence: float) -> str:
    if choice.confidence < min_confidence:
        return f"{choice.doubt}, and {search.flaw}" if search.flaw else choice.doubt
    on_left, side = choice.ranked[0][0].position["left"], lesion.read.place.side
    return OTHER_SIDE if side and abs(on_left - (side == "left")) > PLAINLY else ""


def why_unplaceable(lesion: Reported) -> str:
    read = lesion.read
    if read.measured.image_number:
        return ""
    if read.several and not (read.size_mm and read.place.lobe):
        return GROUP
    return "" if read.place.side or read.size_mm else NO_CLUE


def once_each(placements: list[Placement]) -> list[Placement]:
    """Where two reports of one scan name one nodule, the surer keeps it."""
    owners: dict[object, Placement] = {}
    taken = {}
    for one in sorted(placements, key=lambda placement: -placement.choice.confidence):
        if not one.reason:
            key = (one.source, *np.round(one.choice.ranked[0][0].centre_lps_mm, 1))
            if (owner := owners.setdefault(key, one)) is not one:
                taken[id(one)] = f"another report of this scan gave the same nodule as {owner.name}"
    return [replace(one, reason=taken.get(id(one), one.reason)) for one in placements]
