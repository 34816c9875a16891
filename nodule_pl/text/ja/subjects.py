"""What one clause is about."""

import re
from dataclasses import replace

from nodule_pl.places import Place, find_place, find_size_mm
from nodule_pl.text.ja.clauses import NEAR_IT
from nodule_pl.text.ja.neighbours import lies_in_an_organ, without_landmarks
from nodule_pl.text.ja.nouns import is_a_diagnosis, is_denied, lesion_noun
from nodule_pl.text.ja.scope import cue_on_thing, stance_of
from nodule_pl.text.ja.sides import last_side
from nodule_pl.text.reading.grammar import About, Clause, Stance
from nodule_pl.text.reading.lexicon import Lexicon

REST_OF_PHRASE = re.compile("(?:[^、]|(?<=[がをは])、)*")


def describe(parts: tuple[str, ...], sentence: str, lexicon: Lexicon) -> Clause:
    whole = "、".join(parts)
    text = without_landmarks(whole, lexicon)
    inside = lexicon.finds("about_its_inside", text)
    if (
        "境界" in whole
        and lexicon.finds("shared_border", "".join(parts))
        and not find_size_mm(text)
    ):
        return Clause(parts, About.LESION, inside=inside, refers_back=True)
    beside = lexicon["beside_it"].search(text)
    # A lesion that is measured is more than a landmark.
    if beside and not find_size_mm(text[: beside.start()]):
        text = "近傍に" + text[beside.end() :]
        if not (lexicon.finds("lesion", text) or find_size_mm(text)):
            return Clause(parts, About.SAME if inside else About.ASIDE, inside=inside)
    else:
        beside = None
    noun = lexicon.finds("may_name_a_lesion", text) and lesion_noun(text, sentence, lexicon)
    if not noun:
        return _without_a_noun(parts, text, inside, lexicon)
    is_a_landmark = lexicon["locates_an_organ"].match(text, noun.end()) and not (
        inside or find_size_mm(text) or find_place(text)
    )
    if is_a_landmark or lies_in_an_organ(text, noun, lexicon):
        return about_something_else(parts, text, lexicon)
    if is_denied(noun, lexicon):
        return Clause(
            parts, About.SAME if lexicon["inside"].match(text) else About.NO_LESION, inside=inside
        )
    if is_a_diagnosis(noun, lexicon):
        is_named = lexicon.finds("lesion", _earlier(parts, sentence))
        if is_named or lexicon.finds("satellite", text):
            return Clause(parts, About.SAME, inside=inside)
        return Clause(parts, About.LESION, noun[0], vague=True, inside=inside, refers_back=True)
    clause = _naming(parts, noun, sentence, inside, lexicon)
    return replace(clause, another=True) if beside else clause


def _naming(
    parts: tuple[str, ...], noun: re.Match[str], sentence: str, inside: bool, lexicon: Lexicon
) -> Clause:
    text, before = noun.string, noun.string[: noun.start()]
    if lexicon["oblique"].match(text, noun.end()) and not find_size_mm(before):
        # In 舌区は腫瘍によって圧迫, the place is not the tumour's.
        if lexicon["topic"].match(before) and not inside:
            return Clause(parts, About.ASIDE)
        place = find_place(lexicon["topic"].sub("", before))
        in_lung = bool(place.lobe)
        return Clause(parts, About.LESION, noun[0], place, in_lung, inside=inside, refers_back=True)
    place, introduces = (
        _place_of(noun, _earlier(parts, sentence), lexicon),
        lexicon.finds("introduces", before),
    )
    is_known = lexicon["refers_back"].match(text, noun.end())
    refers_back = bool(is_known) and not (introduces or find_size_mm(before))
    satellite = lexicon["satellite"].search(text, 0, noun.end())
    is_satellite_again = satellite and refers_back and not find_size_mm(text)
    return Clause(
        parts,
        About.LESION,
        satellite[0] if satellite and satellite.end() == noun.end() else noun[0],
        place,
        in_lung=lexicon.finds("lung_by_name", text),
        inside=inside,
        several=lexicon.finds("several", text),
        another=_is_another(noun, sentence, lexicon) and not is_satellite_again,
        introduces=introduces and (bool(place) or lexicon.finds("both_lungs", before)),
        number=label[0][-1] if (label := lexicon["label"].search(text)) else "",
        refers_back=refers_back,
    )


def _earlier(parts: tuple[str, ...], sentence: str) -> str:
    """What comes before the clause, roughly, since a shared word may have been added to it."""
    return sentence[: max(sentence.find(parts[0].removeprefix(NEAR_IT)[:8]), 0)]


def _is_another(noun: re.Match[str], sentence: str, lexicon: Lexicon) -> bool:
    """So is a nodule that its sentence goes on to call a satellite."""
    return lexicon.finds("another", noun.string) or lexicon.finds("called_a_satellite", sentence)


def _place_of(noun: re.Match[str], earlier: str, lexicon: Lexicon) -> Place:
    text = noun.string
    place = find_place(text[: noun.start()]) or find_place(
        REST_OF_PHRASE.findall(text, noun.end())[0]
    )
    if largest := lexicon["largest"].search(text):
        place = find_place(text[largest.start() :]) or place
    if place.lobe and not (place.side or lexicon.finds("both_lungs", earlier + text)):
        return replace(place, side=find_place(last_side(earlier)).side)
    if not place and find_size_mm(text) and lexicon.finds("in_the_lung", earlier):
        # 左下葉には腫瘤だけでなく、4mmの結節もある
        return replace(find_place(earlier), segment=None)
    return place


def _without_a_noun(parts: tuple[str, ...], text: str, inside: bool, lexicon: Lexicon) -> Clause:
    if _is_an_item(text, lexicon):
        place = find_place(text)
        return Clause(parts, About.LESION, "", place, in_lung=True, inside=inside, introduces=True)
    if _is_aside(text, inside, lexicon):
        return about_something_else(parts, text, lexicon)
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
