"""Telling which of a report's lesions is which nodule of the table."""

from dataclasses import dataclass

from nodule_pl.places import Place
from nodule_pl.text.labeller import Lesion

# A stated size is close to a measured one within the larger of these, and cannot be the same
# nodule's beyond twice that.
SIZE_TOLERANCE_MM, SIZE_TOLERANCE_SHARE = 2.5, 0.25


@dataclass(frozen=True)
class Wanted:
    """`lesion` is the number that the table gives it in its report, if any."""

    place: Place
    diameter_mm: float
    lesion: int | None = None


def match_lesions(nodules: list[Wanted], lesions: list[Lesion]) -> list[Lesion | None]:
    """Each nodule's lesion, or `None` where that is in doubt. No lesion goes to two nodules."""
    numbered = [_by_number(nodule, lesions) for nodule in nodules]
    if all(numbered) and len({nodule.lesion for nodule in nodules}) == len(nodules):
        return numbered
    if len(nodules) == 1:
        return [_for_only_nodule(nodules[0], lesions)]
    candidates = [_candidates(nodule, lesions) for nodule in nodules]
    claims = [lesion for found in candidates for lesion in found]
    return [
        found[0]
        if len(found) == 1 and claims.count(found[0]) == 1 and _supports(nodule, found[0])
        else None
        for nodule, found in zip(nodules, candidates, strict=True)
    ]


def _by_number(nodule: Wanted, lesions: list[Lesion]) -> Lesion | None:
    """Another labeller may number a report's lesions otherwise, so the place must agree."""
    if not nodule.lesion or nodule.lesion > len(lesions):
        return None
    lesion = lesions[nodule.lesion - 1]
    return None if nodule.place.conflicts_with(lesion.place, by_segment=False) else lesion


def _for_only_nodule(nodule: Wanted, lesions: list[Lesion]) -> Lesion | None:
    """The main lesion, unless the nodule's place or size points away from it."""
    candidates = _candidates(nodule, lesions)
    if not candidates:
        # Reports and tables often measure differently, so size does not rule out the only one.
        only = len(lesions) == 1 and not nodule.place.conflicts_with(
            lesions[0].place, by_segment=False
        )
        return lesions[0] if only else None
    if lesions[0] in candidates:
        return lesions[0]
    return candidates[0] if len(candidates) == 1 and _supports(nodule, candidates[0]) else None


def _candidates(nodule: Wanted, lesions: list[Lesion]) -> list[Lesion]:
    """The lesions that the nodule could be, narrowed by each clue that leaves any."""
    found = [
        lesion
        for lesion in lesions
        if not nodule.place.conflicts_with(lesion.place, by_segment=False)
        and (_size_gap(nodule, lesion) or 0) <= 2
    ]
    clues = [
        lambda lesion: not nodule.place.conflicts_with(lesion.place),
        lambda lesion: (_size_gap(nodule, lesion) or 0) <= 1,
        lambda lesion: _same_lobe(nodule, lesion),
        lambda lesion: _same_lobe(nodule, lesion) and lesion.size_mm is not None,
        lambda lesion: not lesion.several,
    ]
    for clue in clues:
        found = [lesion for lesion in found if clue(lesion)] or found
    return found


def _supports(nodule: Wanted, lesion: Lesion) -> bool:
    """Whether anything speaks for the match, beyond nothing speaking against it."""
    gap = _size_gap(nodule, lesion)
    same_side = nodule.place.side and nodule.place.side == lesion.place.side
    return bool(same_side or (gap is not None and gap <= 1))


def _same_lobe(nodule: Wanted, lesion: Lesion) -> bool:
    return bool(nodule.place.lobe) and nodule.place.lobe == lesion.place.lobe


def _size_gap(nodule: Wanted, lesion: Lesion) -> float | None:
    """In tolerances."""
    tolerance_mm = max(SIZE_TOLERANCE_MM, SIZE_TOLERANCE_SHARE * nodule.diameter_mm)
    return abs(lesion.size_mm - nodule.diameter_mm) / tolerance_mm if lesion.size_mm else None
