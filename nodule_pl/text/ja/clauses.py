"""Cutting a sentence where its subject or its predicate may change."""

import re
from collections.abc import Iterator

from nodule_pl.places import SIZE, find_place, find_size_mm
from nodule_pl.text.ja.neighbours import without_landmarks
from nodule_pl.text.reading.lexicon import Lexicon

NEAR_IT = "その近傍に"


def clause_groups(sentence: str, lexicon: Lexicon) -> Iterator[tuple[str, ...]]:
    """Single clauses, but for those that lead up to a noun: 右上葉に、境界明瞭で、小結節."""
    clauses = _split_clauses(sentence, lexicon)
    while clauses:
        count = 1
        if len(clauses) > 1 and _sets_the_scene(clauses[0], lexicon):
            naming = (at for at, part in enumerate(clauses) if lexicon["names_lesion"].search(part))
            last = next(naming, 0)
            count += last * (not find_place("".join(clauses[1 : last + 1])))
        yield tuple(clauses[:count])
        clauses = clauses[count:]


def _sets_the_scene(clause: str, lexicon: Lexicon) -> bool:
    return bool(lexicon["scene"].match(clause)) and not lexicon.finds(
        "other_lung", without_landmarks(clause, lexicon)
    )


def _split_clauses(sentence: str, lexicon: Lexicon) -> list[str]:
    parts = lexicon["after_predicate"].split(sentence)
    if sentence.count(":") > 1:
        parts = [answer for part in parts for answer in _answers(part, lexicon)]
    if len(lexicon["any_noun"].findall(sentence)) > 1:
        parts = [piece for part in parts for piece in _by_lesion(part, lexicon)]
    if lexicon.finds("after_noun", sentence):
        parts = [piece for part in parts for piece in _by_subject(part, lexicon)]
    return [*filter(None, parts)]


def _answers(text: str, lexicon: Lexicon) -> Iterator[str]:
    """Each question of a form, with its answer."""
    start = 0
    for joint in lexicon["next_question"].finditer(text):
        if ":" in text[start : joint.start()] and not _in_brackets(text[: joint.start()]):
            yield text[start : joint.start()]
            start = joint.end()
    yield text[start:]


def _by_lesion(text: str, lexicon: Lexicon) -> list[str]:
    """22mmの結節のほか、7mmの結節 names two, since each has a size or a place of its own."""
    for noun in lexicon["any_noun"].finditer(text):
        joint = lexicon["to_another_lesion"].match(text, noun.end())
        if joint is None or _in_brackets(text[: noun.end()]):
            continue
        end = joint.start(joint.lastgroup) if joint.lastgroup else joint.end()
        first, rest = text[:end], text[joint.end() :]
        second = lexicon["any_noun"].search(rest)
        if second is None or not (find_size_mm(first) or find_place(first)):
            continue
        named = rest[: second.end()]
        is_specific = find_size_mm(rest) or lexicon.finds("satellite", named)
        if not (is_specific or (find_place(named) and lexicon.finds("lesion", named))):
            continue
        if joint.lastgroup == "beside":
            rest = NEAR_IT + rest
        return [first, *_by_lesion(rest, lexicon)]
    return [text]


def _by_subject(text: str, lexicon: Lexicon) -> Iterator[str]:
    start = 0
    for joint in lexicon["after_noun"].finditer(text):
        if _changes_subject(text[start : joint.start()], joint, lexicon):
            item = text[start : joint.start()]
            rest = text[joint.end() :]
            shared = lexicon["place_ahead"].match(rest) and lexicon["shared_noun"].search(rest)
            is_bare = shared and not (
                lexicon.finds("lesion", item) or lexicon.finds("any_term", item)
            )
            yield item + shared["noun"] if shared and is_bare and find_size_mm(item) else item
            start = joint.end()
    yield text[start:]


def _changes_subject(before: str, joint: re.Match[str], lexicon: Lexicon) -> bool:
    """As in 右上葉に結節、冠動脈に石灰化, or 12mmの結節と5cmのリンパ節."""
    if _in_brackets(before):
        return False
    after = joint.string[joint.end() :]
    if joint[0] == "、" and lexicon["organ_ahead"].match(without_landmarks(after, lexicon)):
        is_bare = not (
            find_size_mm(before) or find_place(before) or lexicon.finds("any_term", before)
        )
        is_denied_too = is_bare and lexicon["ends_in_a_denial"].match(after)
        return not (is_denied_too or lexicon.finds("other_structure", before))
    if not lexicon.finds("lesion", before):
        # 右s1に13mm、左s9に5mmの結節 names two.
        return bool(
            lexicon["place_ahead"].match(after)
            and SIZE.search(after)
            and lexicon.finds("ends_in_a_size", before)
            and find_place(before)
        )
    if lexicon["place_ahead"].match(after) and ("に" in after or lexicon.finds("lesion", after)):
        return True
    if SIZE.search(after, 0, 12) and lexicon.finds("lesion", after):
        return True
    return bool(
        lexicon["ends_in_a_lesion"].search(before)
        and lexicon["another_thing"].match(without_landmarks(after, lexicon))
    )


def _in_brackets(start: str) -> bool:
    return start.count("(") > start.count(")")
