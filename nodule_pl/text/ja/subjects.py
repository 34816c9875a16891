"""What one clause is about."""

from dataclasses import replace

from nodule_pl.places import Place, find_place, find_size_mm
from nodule_pl.text.ja.naming import naming_clause
from nodule_pl.text.ja.neighbours import lies_in_an_organ, without_landmarks
from nodule_pl.text.ja.nouns import is_denied, lesion_noun
from nodule_pl.text.ja.scope import cue_on_thing, stance_of
from nodule_pl.text.reading.grammar import About, Clause, Stance
from nodule_pl.text.reading.lexicon import Lexicon


def describe(parts: tuple[str, ...], sentence: str, lexicon: Lexicon) -> Clause:
    whole = "、".join(parts)
    text = without_landmarks(whole, lexicon)
    inside = lexicon.finds("about_its_inside", text)
    is_of_a_border = "境界" in whole and lexicon.finds("shared_border", "".join(parts))
    if is_of_a_border and not find_size_mm(text):
        return Clause(parts, About.LESION, inside=inside, refers_back=True)
    beside = lexicon["beside_it"].search(text)
    # A lesion that is measured is more than a landmark.
    if not beside or find_size_mm(text[: beside.start()]):
        return _describe(parts, text, sentence, inside, lexicon)
    text = "近傍に" + text[beside.end() :]
    if not (lexicon.finds("lesion", text) or find_size_mm(text)):
        return Clause(parts, About.SAME if inside else About.ASIDE, inside=inside)
    clause = _describe(parts, text, sentence, inside, lexicon)
    return (
        replace(clause, another=True)
        if clause.about is About.LESION and not clause.vague
        else clause
    )


def _describe(
    parts: tuple[str, ...], text: str, sentence: str, inside: bool, lexicon: Lexicon
) -> Clause:
    noun = lesion_noun(text, sentence, lexicon)
    if noun is None:
        return _without_a_noun(parts, text, inside, lexicon)
    is_a_landmark = lexicon["locates_an_organ"].match(text, noun.end()) and not (
        inside or find_size_mm(text) or find_place(text)
    )
    if is_a_landmark or lies_in_an_organ(text, noun, lexicon):
        return about_something_else(parts, text, lexicon)
    if is_denied(noun, lexicon):
        about = About.SAME if lexicon["inside"].match(text) else About.NO_LESION
        return Clause(parts, about, inside=inside)
    return naming_clause(parts, noun, sentence, inside, lexicon)


def _without_a_noun(parts: tuple[str, ...], text: str, inside: bool, lexicon: Lexicon) -> Clause:
    if _is_an_item(text, lexicon):
        place = find_place(text)
        return Clause(parts, About.LESION, "", place, in_lung=True, inside=inside, introduces=True)
    if _is_aside(text, inside, lexicon):
        return about_something_else(parts, text, lexicon)
    if lexicon["item_by_side"].match(text):
        return Clause(parts, About.LESION, "", find_place(text), inside=inside, introduces=True)
    if lexicon["place_field"].match(text):
        place = find_place(text)
        return Clause(parts, About.LESION, "", place, in_lung=bool(place.lobe), refers_back=True)
    if lexicon["gone"].match(text):
        return Clause(parts, About.SAME, inside=inside, gone=True)
    place = find_place(text) if lexicon.finds("own_place", text) else Place()
    return Clause(parts, About.SAME, place=place, inside=inside)


def about_something_else(parts: tuple[str, ...], text: str, lexicon: Lexicon) -> Clause:
    mass = lexicon["other_mass"].search(text)
    is_lasting = mass and stance_of(cue_on_thing(text, mass, lexicon)) is not Stance.DENIED
    return Clause(
        parts,
        About.OTHER if is_lasting else About.ASIDE,
        mass[0] if mass else "",
        in_lung=lexicon.finds("lung_by_name", text),
        in_organ=lexicon.finds("other_structure", text),
    )


def _is_an_item(text: str, lexicon: Lexicon) -> bool:
    """A line of a list of nodules may give only a place and a size."""
    if not (lexicon["item_start"].match(text) and find_size_mm(text) and find_place(text).lobe):
        return False
    return not lexicon.finds("not_an_item", text)


def _is_aside(clause: str, inside: bool, lexicon: Lexicon) -> bool:
    if inside and lexicon["inside"].match(clause):
        return False
    other = lexicon["other_structure"].search(clause) or lexicon["other_lung"].search(clause)
    if other and lexicon["list_joint"].search(clause[: other.start()]):
        # In 石灰化や胸水はない, what comes first in the list is still the nodule's.
        return lexicon.finds("lung", clause) or lexicon.finds("glass", clause)
    sign = lexicon["of_a_nodule"].search(clause) if inside else None
    is_its_sign = sign and (not other or lexicon.finds("list_joint", clause[: sign.start()]))
    if is_its_sign and not lexicon.finds("own_lobe", clause):
        return False
    return bool(other) or lexicon.finds("elsewhere_in_the_lung", clause)
