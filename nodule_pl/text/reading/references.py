"""The lesions that "the former", "these lesions" and "the other nodules" point back to."""

from nodule_pl.places import find_place
from nodule_pl.text.reading import groups
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import About, Clause
from nodule_pl.text.reading.lexicon import Lexicon
from nodule_pl.text.reading.measurements import measure
from nodule_pl.text.reading.roster import Roster


def pointed_to(clause: Clause, roster: Roster) -> Description | None:
    """The one lesion that the clause picks out by its order, its size or its place."""
    singles = [lesion for lesion in roster.lesions if not lesion.members]
    if len(singles) < 2:
        return None
    if clause.member and not clause.place:
        number, count = clause.member
        return singles[number - count] if len(singles) >= count else None
    place = clause.place or find_place(clause.text)
    there = [lesion for lesion in singles if place and not lesion.place.conflicts_with(place)]
    if place and not there:
        return None
    recent = _last_named(singles)
    by_size = sorted(recent, key=lambda lesion: lesion.size_mm or 0)
    others = [lesion for lesion in recent if lesion is not roster.topic]
    return {
        "former": recent[0],
        "latter": recent[-1],
        "larger_one": by_size[-1] if by_size[-1].size_mm else None,
        "smaller_one": by_size[0] if by_size[0].size_mm else None,
        "other_one": others[0] if len(others) == 1 else None,
    }.get(clause.pointer, there[-1] if there else None)


def referred_to(clause: Clause, roster: Roster, *, goes_on: bool) -> list[Description] | None:
    """Those that a plural means, or `None` if the clause has no such plural.

    It `goes_on` if the clause before it was about a lesion, as a pronoun needs.
    """
    lexicon, lesions, text = roster.lexicon, roster.lesions, clause.text
    if clause.about is About.OTHER:
        return None
    is_specific = clause.place.lobe or measure(text, lexicon).size_mm
    if (not is_specific or lexicon.finds("all_but", text)) and lexicon.finds("the_others", text):
        if is_specific:
            return [lesion for lesion in lesions if lesion.place.conflicts_with(clause.place)]
        # Where each lesion has been named only once, the others are some that were not named.
        return [it for it in lesions if it not in roster.recalled] if roster.recalled else []
    if not (goes_on or clause.about is About.LESION):
        return None
    if not is_specific and lexicon.finds("these_lesions", text):
        return lesions if roster.summarising else _all_or_both(text, lesions, lexicon)
    if len(lesions) == 1:
        return None
    if (
        roster.topic
        and clause.about is About.SAME
        and (lexicon["all_of_them"].match(text) or lexicon.finds("jointly", text))
    ):
        return [roster.topic] if roster.topic.several else _all_or_both(text, lesions, lexicon)
    if roster.summarising and (
        clause.several or (clause.noun and lexicon.finds("both_lungs", text))
    ):
        return groups.members_among(lesions, clause, lexicon) or None
    return None


def _all_or_both(text: str, lesions: list[Description], lexicon: Lexicon) -> list[Description]:
    """Where each had a sentence of its own, "all" are more than the last two."""
    last = _last_named(lesions)
    is_a_pair = last[0].first_named == last[-1].first_named or lexicon.finds("of_a_pair", text)
    nodules = [lesion for lesion in lesions if not lexicon.finds("large", lesion.noun)]
    return last if is_a_pair or last[0].group else max(last, nodules, key=len)


def _last_named(lesions: list[Description]) -> list[Description]:
    """Those of the last sentence that named a new one, or else those of the last list or pair."""
    last = lesions[-1]
    together = [lesion for lesion in lesions if lesion.first_named == last.first_named]
    if len(together) > 1 or last.several:
        return together
    return [it for it in lesions if last.group and it.group is last.group] or lesions[-2:]
