"""Telling a user's own words from the copy of an earlier release's lexicon that holds them.

Text models of formats 1 to 5 stored the whole lexicon, and users were told to edit a copy of it.
Read as they stand, such copies would hide today's terms, and would not fit today's grammar.
"""

from functools import cache
from hashlib import sha256
from importlib.resources import files

from nodule_pl.text.reading.lexicon import Entries


def without_released(entries: Entries, lists: Entries) -> Entries:
    """Where an entry starts with the patterns that a release gave it, today's take their place."""
    own = {}
    for name, patterns in entries.items():
        counts = range(len(patterns), 0, -1)
        copied = next((n for n in counts if digest_of(name, patterns[:n]) in _released()), 0)
        if copied < len(patterns) and patterns[:copied] == lists.get(name, [])[:copied]:
            own[name] = patterns  # It may as well be an edited copy of today's list.
        elif copied < len(patterns) or not patterns:
            own[name] = [f"{{{name}}}"] * bool(copied) + patterns[copied:]
    return own


def digest_of(name: str, patterns: list[str]) -> str:
    return sha256("\n".join([name, *patterns]).encode()).hexdigest()[:10]


@cache
def _released() -> set[str]:
    return {*(files("nodule_pl.text.reading") / "released.txt").read_text("ascii").split()}
