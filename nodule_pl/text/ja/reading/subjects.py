"""What one clause is about."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from nodule_pl.places import find_size_mm
from nodule_pl.text.ja.reading.lexicon import Lexicon
from nodule_pl.text.ja.reading.scope import Stance, stance_on_thing


class About(Enum):
    LESION = auto()  # It names a lung lesion.
    NO_LESION = auto()  # It denies one.
    ASIDE = auto()  # A remark on something else, after which the topic returns.
    OTHER_MASS = auto()  # Something else that may get sentences of its own.
    SAME = auto()  # It has no subject, and keeps the topic.


@dataclass(frozen=True)
class Subject:
    """For a lesion, `noun` names it, between the rest of the clause `before` and `after`."""

    about: About
    noun: str = ""
    before: str = ""
    after: str = ""


def subject_of(clause: str, sentence: str, lexicon: Lexicon) -> Subject:
    clause = _without_relations(clause, lexicon)
    noun = _lesion_noun(clause, sentence, lexicon)
    if _names_organ_first(clause, noun, lexicon) if noun else _is_aside(clause, lexicon):
        mass = lexicon["other_mass"].search(clause)
        lasting = mass and stance_on_thing(clause, mass.end(), lexicon) is not Stance.DENIED
        return Subject(About.OTHER_MASS if lasting else About.ASIDE)
    if noun is None:
        return Subject(About.SAME)
    if lexicon["lesion_denied"].match(clause, noun.end()):
        return Subject(About.SAME if lexicon["inside"].match(clause) else About.NO_LESION)
    return Subject(About.LESION, noun[0], clause[: noun.start()], clause[noun.end() :])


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
    return bool(other or lexicon["another_place"].search(clause))
