"""Where each reported lesion was placed, or why it was not."""

from dataclasses import dataclass, field, replace
from itertools import zip_longest

from nodule_pl.cohort.reasons import Reason
from nodule_pl.detection.search import Search
from nodule_pl.locating.cases import Case
from nodule_pl.locating.choosing import Choice, choose
from nodule_pl.scans.exam import NO_SERIES
from nodule_pl.scans.series import Series
from nodule_pl.text.labeller import Lesion

# A candidate is on the other side if that is at least this likely.
PLAINLY = 0.95
# A report's other lesions are tiny or vague by this point, and would only slow the assignment.
MOST_LESIONS = 20


@dataclass(frozen=True)
class Placement:
    """It is placed if there is no `reason` why not. `search` is that of the exam's `series`."""

    name: str
    case: Case
    lesion: Lesion
    reason: str = ""
    choice: Choice = field(default_factory=Choice)
    series: Series | None = None
    search: Search = field(default_factory=Search)

    @property
    def is_unsearched(self) -> bool:
        return self.series is None or bool(self.search.fault)


def place(
    case: Case, series: Series | None, search: Search, min_confidence: float
) -> list[Placement]:
    """A placement for each of the case's lesions."""
    placements = [
        Placement(
            f"{case.report_id}-{lesion.number}",
            case,
            lesion,
            why_unplaceable(lesion),
            series=series,
            search=search,
        )
        for lesion in case.lesions
    ]
    if series is None or search.fault:
        reason = case.reason or Reason.NOT_SEARCHED.because(search.fault or NO_SERIES)
        return [replace(placement, reason=reason) for placement in placements]
    wanted = [at for at, placement in enumerate(placements) if not placement.reason]
    clues = {at: case.clues(case.lesions[at], series.frame) for at in wanted}
    choices = choose([*clues.values()][:MOST_LESIONS], search.candidates)
    for at, choice in zip_longest(wanted, choices):
        choice = choice or Choice()
        reason = _doubt(case.lesions[at], choice, min_confidence)
        if search.flaw and not clues[at].planes:  # Only its image shows that it is not in the gap.
            reason = Reason.GAP.because(search.flaw)
        placements[at] = replace(placements[at], choice=choice, reason=reason)
    return placements


def _doubt(lesion: Lesion, choice: Choice, min_confidence: float) -> str:
    if choice.confidence < min_confidence:
        return choice.doubt
    on_left, side = choice.ranked[0][0].position["left"], lesion.place.side
    return Reason.OTHER_SIDE if side and abs(on_left - (side == "left")) > PLAINLY else ""


def why_unplaceable(lesion: Lesion) -> str:
    if lesion.measured.image_number:
        return ""
    if lesion.several and not (lesion.size_mm and lesion.place.lobe):
        return Reason.GROUP
    return "" if lesion.place.side or lesion.size_mm else Reason.NO_CLUE
