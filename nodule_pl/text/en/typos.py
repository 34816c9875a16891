"""Mending slips of the keyboard in the words that matter most."""

import re
from functools import lru_cache

from nodule_pl.places import REMEMBERED_TEXTS
from nodule_pl.text.reading.lexicon import Lexicon

WORD = re.compile("[a-z]{4,}")
MARKS_AS_SPACES = str.maketrans(",;:()/", 6 * " ")
GLUED_TO = ["the", "no", "in", "right", "left", "upper", "lower", "middle", "and", "is", "non"]


@lru_cache(REMEMBERED_TEXTS)
def without_typos(sentence: str, lexicon: Lexicon) -> str:
    corrections = _corrections(lexicon)
    if corrections.keys().isdisjoint(sentence.translate(MARKS_AS_SPACES).split()):
        return sentence
    return WORD.sub(lambda word: corrections.get(word[0], word[0]), sentence)


@lru_cache(1)
def _corrections(lexicon: Lexicon) -> dict[str, str]:
    """A letter dropped, doubled or swapped with the next. A wrong one may spell another word."""
    corrections: dict[str, str] = {}
    for word in filter(WORD.fullmatch, lexicon.entries["often_misspelt_terms"]):
        corrections |= {f"{before}{word}": f"{before} {word}" for before in GLUED_TO}
        for at in range(1, len(word) - 1):
            head, letter, tail = word[:at], word[at], word[at + 1 :]
            slips = [head + tail, head + 2 * letter + tail, head + tail[0] + letter + tail[1:]]
            corrections |= dict.fromkeys(slips, word)
    real = {*lexicon.entries["often_misspelt_terms"], *lexicon.entries["rightly_spelt_terms"]}
    return {slip: word for slip, word in corrections.items() if slip not in real}
