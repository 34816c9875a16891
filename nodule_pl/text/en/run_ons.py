"""Finding the sentences of a report that has no punctuation."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nodule_pl.places import SIZE, find_place
from nodule_pl.text.reading.lexicon import Lexicon

PUNCTUATION = re.compile(r"[,;\[]|\.(?:\s|$)")
CAPITAL = re.compile(r"(?<=[a-z\d]) (?=(?:[A-Z][a-z]+|A) (?:[a-z\d]|[RL][UML]L))")
SHORTEST_RUN_ON = 6


def is_unpunctuated(text: str) -> bool:
    """Where it is all in one case, a full stop at its end counts for nothing."""
    is_one_case = text.islower() or text.isupper()
    return not PUNCTUATION.search(text.rstrip(". \n") if is_one_case else text)


def cut_at_capitals(line: str) -> str:
    """Unless most words have one, as in a title."""
    words = line.split()
    return line if 2 * sum(map(str.istitle, words)) > len(words) else CAPITAL.sub(". ", line)


def statements(run_on: str, lexicon: Lexicon) -> list[str]:
    """They keep every word. A heading gets its colon."""
    if run_on.count(" ") < SHORTEST_RUN_ON or ":" in run_on or lexicon.finds("legend", run_on):
        return [run_on]
    starts = [
        start.start()
        for start in lexicon["statement_start"].finditer(run_on)
        if not lexicon["awaits_more"].search(run_on, max(start.start() - 30, 0), start.start())
    ]
    return [
        lexicon["spoken_heading"].sub(r"\g<0>:", statement)
        for stretch in _cut(run_on, starts)
        for statement in _cut(stretch, [*_changes_of_subject(stretch, lexicon)])
    ]


def _cut(text: str, starts: list[int]) -> list[str]:
    parts = (text[start:end].strip() for start, end in pairwise([0, *starts, len(text)]))
    return [part for part in parts if part]


def _changes_of_subject(text: str, lexicon: Lexicon) -> Iterator[int]:
    """Where each noun's phrase begins, if nothing joins it to the noun before."""
    start = 0
    for first, second in pairwise(lexicon["head_noun"].finditer(text)):
        is_complete = lexicon.finds("complete_noun", first[0])
        if second.start() - first.end() < 2 and not is_complete:
            continue  # "Thyroid nodule" is one noun.
        cut = _phrase_start(first, second, start, lexicon)
        if not lexicon["in_an_open_phrase"].search(text, first.end(), cut):
            yield (start := cut)


def _phrase_start(first: re.Match[str], second: re.Match[str], start: int, lexicon: Lexicon) -> int:
    """A place or a size between two nouns is the first one's, if that is a lesion and needs it."""
    text, cut = first.string, second.start()
    is_lesion, of_lesion = (lexicon.finds("any_lesion", noun[0]) for noun in (first, second))
    entry = "lesion_modifier" if of_lesion else "other_modifier"
    for word in reversed([*lexicon[entry].finditer(text, first.end(), cut)]):
        said = text[start : word.start()]
        is_needed = (SIZE.search(word[0]) and not SIZE.search(said)) or (
            find_place(word[0]) and not find_place(said)
        )
        is_needed = (is_lesion and is_needed) or said.endswith("not ")
        if word.end() + 1 < cut or is_needed:
            break
        cut = word.start()
    return cut
