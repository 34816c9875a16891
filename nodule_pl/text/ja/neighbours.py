"""Telling what a clause says of its lesion from what it says of the things around it."""

import re
from functools import lru_cache

from nodule_pl.places import REMEMBERED_TEXTS
from nodule_pl.text.reading.lexicon import Lexicon

SHAPES = ["smooth", "irregular"]
# These reach out to a neighbour by their nature, and so are always the lesion's.
REACHING = ["pleural_indentation", "spiculated"]


@lru_cache(REMEMBERED_TEXTS)
def without_landmarks(clause: str, lexicon: Lexicon) -> str:
    """Blanks out structures that only locate or accompany the subject, as in 大動脈に接する."""

    def blank(found: re.Match[str]) -> str:
        is_near = not lexicon.finds("distant_organs", found[0])
        return "_" if is_near or lexicon.finds("of_the_lung", clause[: found.start()]) else found[0]

    return lexicon["any_landmark"].sub(blank, clause)


def lies_in_an_organ(clause: str, noun: re.Match[str], lexicon: Lexicon) -> bool:
    """肝s6に腫瘤 and 腫瘤を肝に認める are about the liver, and 腫瘤は肋骨を破壊 is not."""
    *_, organ = [None, *lexicon["other_structure"].finditer(clause, 0, noun.end())]
    if organ is None:
        is_in_lung = lexicon["lung"].search(clause, 0, noun.start())
        return not is_in_lung and bool(lexicon["seat_named_last"].match(clause, noun.end()))
    between = clause[organ.end() : noun.start()]
    if lexicon.finds("lung_by_name", between) or lexicon.finds("new_study", between):
        return False
    # In 左上葉に肺動脈を狭める腫瘤, the organ belongs to a clause that describes the mass.
    is_in_lung = lexicon["in_the_lung"].search(clause, 0, organ.start())
    return not (is_in_lung and lexicon["relative_clause"].match(clause, organ.end(), noun.start()))


def is_a_neighbours(name: str, term: re.Match[str], lexicon: Lexicon) -> bool:
    """Whether the term describes something else: 石灰化したプラーク, 大動脈には石灰化."""
    if name in REACHING:
        return False
    text = term.string
    if lexicon["describes_a_neighbour"].match(text, term.end()):
        return True
    if name == "ground_glass" and _lies_apart(term, lexicon):
        return True
    if lexicon["any_noun"].search(text, term.start()):
        return False
    if name in SHAPES and _has_other_subject(term, lexicon):
        return True
    *_, owner = [None, *lexicon["neighbour"].finditer(text, 0, term.start())]
    if not (owner and lexicon["owns"].fullmatch(text, owner.end(), term.start())):
        return False
    return not lexicon.finds("shared_border", text)


def _lies_apart(haze: re.Match[str], lexicon: Lexicon) -> bool:
    text = haze.string
    if not lexicon["a_haze"].match(text, haze.start()):
        return False
    return lexicon.finds("apart", text[: haze.start()]) or bool(
        lexicon["due_to"].match(text, haze.end())
    )


def _has_other_subject(shape: re.Match[str], lexicon: Lexicon) -> bool:
    subject = lexicon["subject"].match(shape.string, 0, shape.start())
    if subject is None or lexicon["margin"].search(shape.string, subject.end()):
        return False
    return not lexicon.finds("own_subject", subject["noun"])
