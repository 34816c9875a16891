"""Making an English entry quick to skip the words with which it cannot open.

English words share their first letters too widely for `guard_of` to turn many down. A look-ahead
for the first four characters matches just the same, and is two to six times as quick.
"""

import re
from collections.abc import Callable
from itertools import groupby
from re import _parser  # type: ignore[attr-defined]  # `re` has no public parser.
from string import digits
from typing import Any

from nodule_pl.text.reading.lexicon import REFERENCE, WORD_EDGE, Entries, Language, Lexicon

LENGTH = 4
# While a pattern is parsed, a character from the private use area stands for each entry in it.
FIRST_ENTRY = 0xE000
# An opening ends in `UNKNOWN` if what follows cannot be told.
UNKNOWN, TEXT_START = "\0", "\1"


class QuickLexicon(Lexicon):
    def __init__(self, language: Language, changes: Entries | None = None) -> None:
        super().__init__(language, changes)
        self._openings: dict[str, set[str]] = {}

    def compile(self, pattern: str) -> re.Pattern[str]:
        length = LENGTH if REFERENCE.search(pattern) else 1  # A list of terms is a trie already.
        openings = {text[:length].rstrip(UNKNOWN) for text in _openings(pattern, self._openings_of)}
        if "" in openings:
            return super().compile(pattern)
        are_words = all("a" <= opening[0] <= "z" for opening in openings)
        edge = "(?<![a-z])" if are_words else WORD_EDGE[self.language]
        return re.compile(
            f"{edge}(?={_trie(sorted(openings))})(?:{self._source(pattern)}){self.edge}"
        )

    def _openings_of(self, entry: str) -> set[str]:
        if entry not in self._openings:
            self._openings[entry] = _openings(self._either(entry), self._openings_of)
        return self._openings[entry]


def _openings(pattern: str, of_entry: Callable[[str], set[str]]) -> set[str]:
    """Whatever the pattern matches starts with one of these."""
    names = REFERENCE.findall(pattern)

    def extended(openings: set[str], parts: Any) -> set[str]:
        for kind, value in parts:
            short = {text for text in openings if len(text) < LENGTH and UNKNOWN not in text}
            if not short:
                break
            endings = starts_of(kind.name, value)
            openings = openings - short | {
                (text + end)[:LENGTH] for text in short for end in endings
            }
        return openings

    def starts_of(kind: str, value: Any) -> set[str]:
        match kind, value:
            case "LITERAL", code if 0 <= code - FIRST_ENTRY < len(names):
                return of_entry(names[code - FIRST_ENTRY])
            case "LITERAL", code:
                return {chr(code)}
            case "CATEGORY", category if category.name == "CATEGORY_DIGIT":
                return {digit + UNKNOWN for digit in digits}
            case "IN", members:
                return {text for member in members for text in extended({""}, [member])}
            case "BRANCH", (_, branches):
                return {text for branch in branches for text in extended({""}, branch)}
            case "SUBPATTERN", (_, 0, 0, group):
                return extended({""}, group)
            case "MAX_REPEAT" | "MIN_REPEAT", (fewest, most, repeated):
                once = {text + UNKNOWN * (most > 1) for text in extended({""}, repeated)}
                return once if fewest else once | {""}
            case "AT", place if place.name == "AT_BEGINNING":
                return {TEXT_START + UNKNOWN}
            case "ASSERT", (1, ahead):
                return {text + UNKNOWN for text in extended({""}, ahead)}
            case "AT" | "ASSERT" | "ASSERT_NOT", _:
                return {""}
        return {UNKNOWN}

    source = REFERENCE.sub(lambda name: chr(FIRST_ENTRY + names.index(name[1])), pattern)
    return extended({""}, _parser.parse(source))


def _trie(openings: list[str]) -> str:
    """The shortest of them is enough."""
    if "" in openings:
        return ""
    branches = [
        ("^" if first == TEXT_START else re.escape(first)) + _trie([text[1:] for text in sharing])
        for first, sharing in groupby(openings, key=lambda text: text[0])
    ]
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
