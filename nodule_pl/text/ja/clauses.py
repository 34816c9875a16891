"""Cutting a sentence where its subject or its predicate may change."""

import re
from collections.abc import Iterator

from nodule_pl.places import SIZE, find_place
from nodule_pl.text.reading.lexicon import Lexicon


def clause_groups(sentence: str, lexicon: Lexicon) -> Iterator[tuple[str, ...]]:
    """Single clauses, but for those that lead up to a noun: 右上葉に、境界明瞭で、小結節."""
    clauses = [*filter(None, _split_clauses(sentence, lexicon))]
    while clauses:
        count = 1
        if lexicon["scene"].match(clauses[0]) and not lexicon["other_lung"].search(clauses[0]):
            naming = (at for at, part in enumerate(clauses) if lexicon["names_lesion"].search(part))
            last = next(naming, 0)
            count += last * (not find_place("".join(clauses[1 : last + 1])))
        yield tuple(clauses[:count])
        clauses = clauses[count:]


def _split_clauses(sentence: str, lexicon: Lexicon) -> list[str]:
    clauses = []
    for part in filter(None, lexicon["after_predicate"].split(sentence)):
        start = 0
        for joint in lexicon["after_noun"].finditer(part):
            if _changes_subject(part, start, joint, lexicon):
                clauses.append(part[start : joint.start()])
                start = joint.end()
        clauses.append(part[start:])
    return clauses


def _changes_subject(part: str, start: int, joint: re.Match[str], lexicon: Lexicon) -> bool:
    """As in 右上葉に結節、冠動脈に石灰化, or 12mmの結節と5mmの結節."""
    before, after = part[start : joint.start()], part[joint.end() :]
    if before.count("(") > before.count(")"):
        return False
    other = lexicon["other_structure"].match(after)
    if other and joint[0] == "、" and not lexicon["relation"].match(after, other.end()):
        return not lexicon["other_structure"].search(before)
    if not lexicon["lesion"].search(before):
        # 右s1に13mm、左s9に5mmの結節 names two.
        return bool(
            lexicon["place_ahead"].match(after)
            and SIZE.search(after)
            and lexicon["ends_in_a_size"].search(before)
            and find_place(before)
        )
    if lexicon["place_ahead"].match(after):
        return "に" in after or lexicon.finds("lesion", after)
    return bool(SIZE.search(after, 0, 12) and lexicon["lesion"].search(after))
