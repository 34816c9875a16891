"""What one clause is about."""

import re
from dataclasses import replace

from nodule_pl.places import find_place, find_size_mm
from nodule_pl.text.ja.scope import cue_on_thing, stance_of
from nodule_pl.text.reading.grammar import About, Clause, Stance
from nodule_pl.text.reading.lexicon import Lexicon


def describe(parts: tuple[str, ...], sentence: str, lexicon: Lexicon) -> Clause:
    text = _without_relations("、".join(parts), lexicon)
    inside = lexicon["inside"].match(text) or lexicon["of_a_nodule"].search(text)
    clause = Clause(parts, About.SAME, inside=bool(inside))
    if lexicon["shared_border"].search("".join(parts)) and not find_size_mm(text):
        return replace(clause, about=About.LESION, refers_back=True)
    if beside := lexicon["beside_it"].search(text):
        text = "近傍に" + text[beside.end() :]
        if not (lexicon["lesion"].search(text) or find_size_mm(text)):
            return clause if inside else replace(clause, about=About.ASIDE)
    noun = _lesion_noun(text, sentence, lexicon)
    if noun is None and _is_an_item(text, sentence, lexicon):
        return replace(
            clause, about=About.LESION, place=find_place(text), in_lung=True, introduces=True
        )
    if _names_organ_first(text, noun, lexicon) if noun else _is_aside(text, lexicon):
        mass = lexicon["other_mass"].search(text)
        lasting = mass and stance_of(cue_on_thing(text, mass, lexicon)) is not Stance.DENIED
        return replace(
            clause,
            about=About.OTHER if lasting else About.ASIDE,
            noun=mass[0] if mass else "",
            in_lung=lexicon.finds("lung_by_name", text),
            in_organ=lexicon.finds("other_structure", text),
        )
    if noun is None:
        if lexicon["gone"].match(text):
            return replace(clause, gone=True)
        states_place = lexicon["own_place"].search(text)
        return replace(clause, place=find_place(text)) if states_place else clause
    # 8mmの結節、胸水なし is no list: what is measured is there.
    is_measured = text.startswith("、", noun.end()) and find_size_mm(text[: noun.start()])
    if lexicon["lesion_denied"].match(text, noun.end()) and not is_measured:
        return clause if lexicon["inside"].match(text) else replace(clause, about=About.NO_LESION)
    before, after = text[: noun.start()], text[noun.end() :]
    place = find_place(before) or find_place(after.partition("、")[0])
    if largest := lexicon["largest"].search(text):
        place = find_place(text[largest.start() :]) or place
    another = bool(beside or lexicon["another"].search(text))
    sized_first = bool(find_size_mm(before))
    return replace(
        clause,
        about=About.LESION,
        noun=noun[0],
        place=place,
        in_lung=lexicon.finds("lung_by_name", text),
        several=lexicon.finds("several", text),
        another=another,
        introduces=bool(place and lexicon["introduces"].search(before)),
        refers_back=bool(lexicon["refers_back"].match(after))
        and not (sized_first or lexicon["introduces"].search(before)),
    )


def _is_an_item(text: str, sentence: str, lexicon: Lexicon) -> bool:
    """A line of a list of nodules may give only a place and a size."""
    if not (lexicon["item_start"].match(text) and find_place(text).lobe and find_size_mm(text)):
        return False
    is_listed = not re.search("[をが]", text) and (
        "に" not in text or lexicon.finds("lesion", sentence)
    )
    return is_listed and not (
        lexicon.finds("other_structure", text) or lexicon.finds("other_lung", text)
    )


def _without_relations(clause: str, lexicon: Lexicon) -> str:
    """Blanks out structures that only locate or accompany the subject, as in 大動脈に接する."""

    def blank(found: re.Match[str]) -> str:
        return "_" if lexicon["relation"].match(found.string, found.end()) else found[0]

    return lexicon["other_lung"].sub(blank, lexicon["other_structure"].sub(blank, clause))


def _lesion_noun(clause: str, sentence: str, lexicon: Lexicon) -> re.Match[str] | None:
    if noun := lexicon["lesion"].search(clause):
        return noun
    # The head of a Japanese phrase comes last, as in 空洞のないすりガラス影.
    *_, noun = [None, *lexicon["possible_lesion"].finditer(clause)]
    if noun is None or lexicon["inside"].match(clause):
        return None
    if lexicon["other_lung"].search(clause):
        return None
    if lexicon["focal"].search(clause):
        return noun
    in_lung = lexicon["lung"].search(clause, 0, noun.start())
    sized = find_size_mm(clause) or find_size_mm(sentence)
    return noun if in_lung and (sized or not lexicon["diffuse"].search(sentence)) else None


def _names_organ_first(clause: str, noun: re.Match[str], lexicon: Lexicon) -> bool:
    """肝s6に腫瘤 is about the liver. 腫瘤は肋骨を破壊 is still about the lesion."""
    organs = list(lexicon["other_structure"].finditer(clause, 0, noun.end()))
    return bool(organs) and not lexicon["lung_by_name"].search(
        clause, organs[-1].end(), noun.start()
    )


def _is_aside(clause: str, lexicon: Lexicon) -> bool:
    if lexicon["inside"].match(clause):
        return False
    other = lexicon["other_structure"].search(clause) or lexicon["other_lung"].search(clause)
    if other and lexicon["list_joint"].search(clause[: other.start()]):
        # In 石灰化や胸水はない, what comes first in the list is still the nodule's.
        return bool(lexicon["lung"].search(clause) or lexicon["glass"].search(clause))
    if not other and lexicon["another_lobe"].match(clause):
        return True
    return bool(other or lexicon["another_place"].search(clause))
