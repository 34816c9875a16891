"""Telling which of a report's lesions is which row of the table."""

from dataclasses import replace

from nodule_pl.lesion_key import LesionKey, follow
from nodule_pl.locating.clues import size_error
from nodule_pl.places import find_place
from nodule_pl.tables.problems import Row
from nodule_pl.text.labeller import Lesion
from nodule_pl.text.reading.characters import fold

# In `size_error`: a stated size is close to a measured one, or cannot be the same nodule's.
CLOSE, FAR = 1.25, 2.5


def link_of(row: Row) -> LesionKey | None:
    """The key of the row's lesion, unless the user has since given the row another number."""
    key = LesionKey.parse(row.get("lesion_key") or "")
    return key if key.number and key.number == _number(row) else None


def match_lesions(rows: list[Row], lesions: list[Lesion]) -> list[Lesion | None]:
    """Each row's lesion, or `None` where that is in doubt. No lesion goes to two rows.

    A row with a key has the lesion that the key follows, or none. Any other has the lesion of its
    number, if that fits, or else the only one that fits its place and size.
    """
    seen = [_as_seen(row) for row in rows]
    links = {at: key for at, row in enumerate(rows) if (key := link_of(row))}
    followed = follow([*links.values()], [lesion.key for lesion in lesions])
    matched = {at: lesions[to] for at, to in zip(links, followed, strict=True) if to is not None}

    numbers, doubtful = [nodule.number for nodule in seen], set()
    by_number = {lesion.number: lesion for lesion in lesions}
    for at, (row, nodule) in enumerate(zip(rows, seen, strict=True)):
        lesion = by_number.get(nodule.number or 0)
        if (
            at in matched
            or not lesion
            or lesion in matched.values()
            or numbers.count(lesion.number) > 1
        ):
            continue
        if key := links.get(at):
            # A key with no findings cannot tell twins apart.
            holds = not key.findings and key.may_be(lesion.key)
        else:
            rivals = [
                other
                for other in lesions
                if not any(each.number == other.number and _is_close(each, other) for each in seen)
            ]
            holds = _number_holds(row, nodule, lesion, rivals)
        if holds:
            matched[at] = lesion
        elif _candidates(nodule, [lesion]):  # Its lesion and another both fit.
            doubtful.add(at)

    # Where a number has failed, only a stated location can say which lesion was meant.
    rest = [
        at
        for at, row in enumerate(rows)
        if at not in {*matched, *links, *doubtful} and (row.get("location") or not numbers[at])
    ]
    free = [lesion for lesion in lesions if lesion not in matched.values()]
    if len(rows) == len(rest) == 1 and not numbers[0]:
        return [_for_only_nodule(seen[0], lesions)]
    candidates = {at: _candidates(seen[at], free) for at in rest}
    claims = [lesion for found in candidates.values() for lesion in found]
    matched |= {
        at: found[0]
        for at, found in candidates.items()
        if len(found) == 1 and claims.count(found[0]) == 1 and _supports(seen[at], found[0])
    }
    return [
        lesion if (lesion := matched.get(at)) and not _lies_elsewhere(nodule, lesion) else None
        for at, nodule in enumerate(seen)
    ]


def _number(row: Row) -> int | None:
    number = str(row.get("lesion")).removesuffix(".0")
    return int(number) if number.isdecimal() else None


def _as_seen(row: Row) -> LesionKey:
    """What the table and the scan say of the nodule, in a report's terms."""
    place = find_place(fold(row.get("location") or "").lower())
    place = replace(place, side=place.side or row.get("seen_side") or None)
    return LesionKey(place, row.get("diameter_mm"), number=_number(row))


def _number_holds(row: Row, nodule: LesionKey, lesion: Lesion, rivals: list[Lesion]) -> bool:
    """The report may have been amended, or be read by another labeller, since it was numbered."""
    if _lies_elsewhere(nodule, lesion):
        return False
    if (error := _size_error(nodule, lesion) or 0) <= CLOSE or row.get("seen_by_a_person"):
        return True
    fitting = [other for other in _candidates(nodule, rivals) if _is_close(nodule, other)]
    # We place a lesion largely by its size, but a user may measure in quite another way.
    return not fitting and (error <= FAR or not row.get("position_confidence"))


def _for_only_nodule(nodule: LesionKey, lesions: list[Lesion]) -> Lesion | None:
    """The main lesion, unless the nodule's place or size points away from it."""
    candidates = _candidates(nodule, lesions)
    if not candidates:
        # Reports and tables often measure differently, so size does not rule out the only one.
        return lesions[0] if len(lesions) == 1 and not _lies_elsewhere(nodule, lesions[0]) else None
    if lesions[0] in candidates:
        return lesions[0]
    return candidates[0] if len(candidates) == 1 and _supports(nodule, candidates[0]) else None


def _candidates(nodule: LesionKey, lesions: list[Lesion]) -> list[Lesion]:
    """The lesions that the nodule could be, narrowed by each clue that leaves any."""
    found = [
        lesion
        for lesion in lesions
        if not _lies_elsewhere(nodule, lesion) and (_size_error(nodule, lesion) or 0) <= FAR
    ]
    clues = [
        lambda lesion: not nodule.place.conflicts_with(lesion.place),
        lambda lesion: (_size_error(nodule, lesion) or 0) <= CLOSE,
        lambda lesion: _same_lobe(nodule, lesion),
        lambda lesion: _same_lobe(nodule, lesion) and lesion.size_mm is not None,
        lambda lesion: not lesion.several,
    ]
    for clue in clues:
        found = [lesion for lesion in found if clue(lesion)] or found
    return found


def _supports(nodule: LesionKey, lesion: Lesion) -> bool:
    """Whether anything speaks for the match, beyond nothing speaking against it."""
    same_side = nodule.place.side and nodule.place.side == lesion.place.side
    return bool(same_side) or _is_close(nodule, lesion)


def _lies_elsewhere(nodule: LesionKey, lesion: Lesion) -> bool:
    return nodule.place.conflicts_with(lesion.place, by_segment=False)


def _same_lobe(nodule: LesionKey, lesion: Lesion) -> bool:
    return bool(nodule.place.lobe) and nodule.place.lobe == lesion.place.lobe


def _is_close(nodule: LesionKey, lesion: Lesion) -> bool:
    return (error := _size_error(nodule, lesion)) is not None and error <= CLOSE


def _size_error(nodule: LesionKey, lesion: Lesion) -> float | None:
    if lesion.size_mm and nodule.size_mm and nodule.size_mm > 0:  # An empty cell is NaN.
        return size_error(lesion.size_mm, nodule.size_mm)
    return None
