"""Turning a list of plain words into one pattern."""

import re
from collections.abc import Iterable
from itertools import groupby

# In a list of terms, only these make a regular expression. Ca2+ and 石灰化(+) are terms.
PATTERN_SIGN = re.compile(r"[\\|\[\]{}^$?]|\.[*+]")
SPELLING = {"*": "[a-z]*", " ": "[- ]?"}
SHORTEST_NOUN = 4


def pattern_of(terms: Iterable[str]) -> str:
    """As a trie, which `re` searches several times as fast as a list. The longest term wins."""
    return _trie(sorted({*terms}))


def with_plural(term: str) -> list[str]:
    """An English term, and its regular plural."""
    if not re.search(f"[a-z]{{{SHORTEST_NOUN}}}$", term):
        return [term]
    if re.search("[^aeiou]y$", term):
        return [term, f"{term[:-1]}ies"]
    return [term, term + ("es" if term.endswith(("s", "x", "ch", "sh")) else "s")]


def _trie(terms: list[str]) -> str:
    branches = [
        SPELLING.get(first, re.escape(first)) + _trie([term[1:] for term in sharing])
        for first, sharing in groupby(filter(None, terms), key=lambda term: term[0])
    ]
    either = "|".join(branches)
    if "" not in terms:
        return f"(?:{either})" if len(branches) > 1 else either
    return f"(?:{either})?" if len(either) > 1 else either + "?" * len(either)
