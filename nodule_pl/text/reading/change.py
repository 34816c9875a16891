"""What a report says of a lesion's change since the last study."""

import re
from functools import lru_cache

from nodule_pl.places import REMEMBERED_TEXTS, SIZE
from nodule_pl.text.labeller import LARGER, NEW, SMALLER, STABLE
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import Grammar, Stance

ENTRIES = {STABLE: "is_stable", NEW: "is_new", LARGER: "is_larger", SMALLER: "is_smaller"}
SUBJECT_WORDS = 8  # With the spaces between them.


def change_of(lesion: Description, grammar: Grammar) -> str:
    """The report's own word for it, and otherwise what its two sizes show."""
    if lesion.change == NEW and not lesion.overruled_at:
        return NEW
    # An addendum's word comes first, and a member's own before its group's.
    start = lesion.overruled_at or lesion.inherited
    stated = (
        change_in(clause, grammar) for _, clause in lesion.clauses[start:] + lesion.clauses[:start]
    )
    now, before = lesion.size_mm, lesion.measured.previous_size_mm
    measured = (
        (LARGER if now > before else SMALLER if now < before else STABLE) if now and before else ""
    )
    change = next(filter(None, stated), lesion.change or measured)
    return measured if {change, measured} == {LARGER, SMALLER} else change


@lru_cache(REMEMBERED_TEXTS)
def change_in(clause: str, grammar: Grammar) -> str:
    lexicon = grammar.lexicon
    found = [
        (change, words)
        for change, entry in ENTRIES.items()
        for words in lexicon[entry].finditer(clause)
    ]
    if not found:
        return ""
    masked = lexicon.masked(clause, "§", "changing_part", "other_finding")
    for _, words in found:
        masked = masked[: words.start()] + "¤" * len(words[0]) + masked[words.end() :]
    foreign = [
        *lexicon["change_of_something_else"].finditer(masked),
        *lexicon["not_a_change"].finditer(clause),
    ]
    found = [
        (change, words)
        for change, words in found
        if not any(other.start() < words.end() and words.start() < other.end() for other in foreign)
        and (change == STABLE or not _has_another_subject(words, grammar))
    ]
    # The last word holds, as in "the enlarged nodule is now stable", unless the lesion is new.
    for change, words in sorted(found, key=lambda pair: (pair[0] != NEW, -pair[1].end())):
        stance = Stance.AFFIRMED if change == STABLE else grammar.stance(clause, words)
        if stance is Stance.AFFIRMED:
            return change
        if stance is Stance.DENIED and change == LARGER:
            return STABLE
    return ""


def _has_another_subject(words: re.Match[str], grammar: Grammar) -> bool:
    """As "Nocardia grew" and "enlargement of the conus" have, in a clause that names no lesion."""
    lexicon, clause = grammar.lexicon, words.string
    if lexicon.finds("lesion_or_stand_in", clause) or SIZE.search(clause):
        return False
    before = clause[: words.start()]
    subject = before or clause[words.end() :]
    is_unknown = any(map(grammar.is_unknown, grammar.words(subject)[:SUBJECT_WORDS]))
    return is_unknown or lexicon.finds("changing_terms", before)
