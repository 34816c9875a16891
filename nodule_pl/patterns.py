"""Making a pattern quick to skip the places at which it cannot start.

`re` tries each of a long list of words at every character. A look-ahead for the characters that
can come first matches just the same, in about a third of the time.
"""

import re
from functools import cache
from re import _parser  # type: ignore[attr-defined]  # `re` has no public parser.
from typing import Any

# Besides the members of a character class, a pattern may start with these.
ANYTHING, NOTHING, TEXT_START = "anything", "nothing", "text start"
CATEGORIES = {"CATEGORY_DIGIT": r"\d", "CATEGORY_WORD": r"\w", "CATEGORY_SPACE": r"\s"}


def compile_guarded(source: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile(f"{guard_of(source)}(?:{source})", flags)


@cache
def guard_of(source: str) -> str:
    """A look-ahead that holds wherever `source` matches. It is empty if that may be anywhere."""
    first = _first_of_sequence(_parser.parse(source))
    if first & {ANYTHING, NOTHING}:
        return ""
    members = "".join(sorted(first - {TEXT_START}))
    ways = [f"[{members}]"] * bool(members) + ["^"] * (TEXT_START in first)
    return f"(?={'|'.join(ways)})"


def _first_of_sequence(parts: Any) -> set[str]:
    first: set[str] = set()
    for kind, value in parts:
        own = _first_of_part(kind.name, value)
        first |= own - {NOTHING}
        if NOTHING not in own:
            return first
    return first | {NOTHING}


def _first_of_part(kind: str, value: Any) -> set[str]:
    match kind, value:
        case "LITERAL", code:
            return {re.escape(chr(code))}
        case "RANGE", (low, high):
            return {f"{re.escape(chr(low))}-{re.escape(chr(high))}"}
        case "CATEGORY", category:
            return {CATEGORIES.get(category.name, ANYTHING)}
        case "IN", members:
            return {start for member in members for start in _first_of_sequence([member])}
        case "BRANCH", (_, alternatives):
            return {start for parts in alternatives for start in _first_of_sequence(parts)}
        case "SUBPATTERN", (_, 0, 0, parts):  # A group that changes no flag.
            return _first_of_sequence(parts)
        case "MAX_REPEAT" | "MIN_REPEAT", (fewest, _, parts):
            return _first_of_sequence(parts) | (set() if fewest else {NOTHING})
        case "ASSERT", (1, parts):  # A look-ahead.
            return _first_of_sequence(parts)
        case "AT", place if place.name == "AT_BEGINNING":
            return {TEXT_START}
        case "AT" | "ASSERT" | "ASSERT_NOT", _:
            return {NOTHING}
    return {ANYTHING}
