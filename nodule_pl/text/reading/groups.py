"""Groups that only announce their members: "Two nodules: 5 mm in the RUL, 3 mm in the lingula"."""

from dataclasses import replace

from nodule_pl.places import Place, find_place
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import About, Clause
from nodule_pl.text.reading.lexicon import Lexicon
from nodule_pl.text.reading.statements import TERMS


def announces(lesion: Description, lexicon: Lexicon) -> bool:
    """Whether the lesions that come next may be its members."""
    is_plural = lesion.several or not lesion.place.lobe or lexicon.finds("counted", lesion.text)
    if lesion.group or not is_plural:
        return False
    return lexicon.finds("list_follows", lesion.text) or not (lesion.size_mm or lesion.singled_out)


def takes(group: Description, lesion: Description, clause: Clause, lexicon: Lexicon) -> bool:
    """One with a noun of its own is no member of a crowd, and a mass is none of plain nodules."""
    if lesion.several or group.place.conflicts_with(lesion.place) or not announces(group, lexicon):
        return False
    if not clause.noun or clause.pointer or lexicon.finds("list_follows", group.text):
        return True
    is_vague = group.several and not lexicon.finds("crowd", group.text)
    return lexicon.finds("counted", group.text) or (
        is_vague and not lexicon.finds("large", clause.text)
    )


def join(lesion: Description, group: Description, clause: Clause, lexicon: Lexicon) -> None:
    """A list's bare "5 mm, right upper lobe" is of the kind that its first line names."""
    lesion.group = group
    group.members += 1
    lesion.place = lesion.place.completed_by(Place(group.place.side, group.place.lobe))
    series = lesion.measured.series_number or group.measured.series_number
    lesion.measured = replace(lesion.measured, series_number=series)
    is_described = lexicon.finds("list_follows", group.text) or not lexicon.finds(
        "any_term", clause.text
    )
    if not clause.noun or is_described:
        lesion.clauses = [*group.clauses]
    is_a_title = not (group.several or clause.noun or group.place)
    group.is_heading = group.members > 1 or is_a_title or lexicon.finds("list_follows", group.text)
    lesion.noun = lesion.noun or group.noun


def members_among(
    lesions: list[Description], plural: Clause, lexicon: Lexicon
) -> list[Description]:
    """The lesions that an impression's "nodules" sums up, if no group is left for it."""
    if plural.another or any(lesion.several for lesion in lesions):
        return []
    members = [lesion for lesion in lesions if not lesion.place.conflicts_with(plural.place)]
    if terms := [name for name in TERMS if lexicon.finds(name, plural.text)]:
        members = [it for it in members if all(lexicon.finds(name, it.text) for name in terms)]
    elif not lexicon.finds("large", plural.noun):
        members = [it for it in members if not lexicon.finds("large", it.noun)]
    return members if len(members) > 1 else []


def is_bare(lesion: Description, lexicon: Lexicon) -> bool:
    """A title or a passing word, such as "target lesions", which sets no lesion apart."""

    def has(*names: str) -> bool:
        return any(lexicon.finds(name, lesion.text) for name in names)

    if lesion.size_mm or lesion.place or lesion.group or has("any_term", "crowd"):
        return False
    if lesion.only_summed_up:
        return True
    is_news = not lesion.refers_back and (lesion.another or has("is_new"))
    return not (is_news or has("small", "large"))


def as_item(clause: Clause, group: Description, lexicon: Lexicon) -> Clause:
    """Under a list's heading, a line that begins with a lobe is a lesion, with no more said."""
    text = clause.text
    if clause.in_organ or clause.about in (About.LESION, About.NO_LESION):
        return clause
    if not (lexicon.finds("list_follows", group.text) and lexicon["listed_place"].match(text)):
        return clause
    if lexicon.finds("other_lung", text) or not find_place(text).lobe:
        return clause
    return replace(
        clause, about=About.LESION, place=find_place(text), in_lung=True, introduces=True
    )
