"""The lesions that "the former", "these lesions" and "the other nodules" point back to."""

from nodule_pl.places import find_place
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import Clause


def last_named(lesions: list[Description], count: int = 2) -> list[Description]:
    """Those of the last sentence that named a new one, or else the last `count`."""
    together = [lesion for lesion in lesions if lesion.first_named == lesions[-1].first_named]
    return together if len(together) >= count or lesions[-1].several else lesions[-count:]


def pointed_to(
    clause: Clause, lesions: list[Description], topic: Description | None
) -> Description | None:
    """The one lesion that the clause picks out by its order, its size or its place."""
    singles = [lesion for lesion in lesions if not (lesion.is_heading or lesion.members)]
    if len(singles) < 2:
        return None
    if clause.member and not clause.place:
        number, count = clause.member
        return singles[number - count] if len(singles) >= count else None
    recent = last_named(singles)
    by_size = sorted(recent, key=lambda lesion: lesion.size_mm or 0)
    place = clause.place or find_place(clause.text)
    there = [lesion for lesion in singles if place and not lesion.place.conflicts_with(place)]
    others = [lesion for lesion in recent if lesion is not topic]
    if place and not there:
        return None
    return {
        "former": recent[0],
        "latter": recent[-1],
        "larger_one": by_size[-1] if by_size[-1].size_mm else None,
        "smaller_one": by_size[0] if by_size[0].size_mm else None,
        "other_one": others[0] if len(others) == 1 else None,
    }.get(clause.pointer, there[-1] if there else None)
