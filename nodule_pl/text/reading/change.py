"""What a report says of a lesion's change since the last study."""

import re
from collections.abc import Iterator
from functools import lru_cache

from nodule_pl.places import REMEMBERED_TEXTS, SIZE, find_size_mm
from nodule_pl.text.labeller import LARGER, NEW, SMALLER, STABLE
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import Grammar, Stance
from nodule_pl.text.reading.lexicon import Lexicon

# At one place in a clause, the first of these wins: 増大なし is stable.
ENTRIES = {STABLE: "is_stable", NEW: "is_new", LARGER: "is_larger", SMALLER: "is_smaller"}
YEAR = re.compile(r"(?:19|20)\d\d(?:[年/.-]\d\d?)?")


def change_of(lesion: Description, grammar: Grammar) -> str:
    """The report's own word for it, and otherwise what its two sizes show."""
    if lesion.change == NEW and not lesion.overruled_at:
        return NEW
    amended_first = lesion.clauses[lesion.overruled_at :] + lesion.clauses[: lesion.overruled_at]
    stated = (change_in(clause, grammar) for _, clause in amended_first)
    now, before = lesion.size_mm, lesion.measured.previous_size_mm
    measured = (
        (LARGER if now > before else SMALLER if now < before else STABLE) if now and before else ""
    )
    return next(filter(None, stated), lesion.change or measured)


@lru_cache(REMEMBERED_TEXTS)
def change_in(clause: str, grammar: Grammar) -> str:
    lexicon = grammar.lexicon
    if not lexicon.finds("any_change", clause):
        return ""
    text = lexicon["change_of_something_else"].sub("_", clause)
    found = [
        (words.start(), rank, change, words)
        for rank, (change, entry) in enumerate(ENTRIES.items())
        if (words := lexicon[entry].search(text))
    ]
    for *_, change, words in sorted(found):
        stance = Stance.AFFIRMED if change == STABLE else grammar.stance(text, words)
        if stance is Stance.AFFIRMED:
            return change
        if stance is Stance.DENIED and change == LARGER:
            return STABLE
    return ""


def previous_sizes(sentence: str, lexicon: Lexicon) -> Iterator[re.Match[str]]:
    """Each of its phrases that gives an earlier size of a whole lesion."""
    for phrase in lexicon["previous_size"].finditer(sentence):
        if not lexicon["about_a_part"].search(sentence, 0, phrase.start()):
            yield phrase


def latest_size_mm(phrases: list[re.Match[str]], lexicon: Lexicon) -> float | None:
    """Of several earlier sizes, that with the last date, or else the nearest to today's."""
    dates = [[*map(int, re.findall(r"\d+", "".join(YEAR.findall(p[0])[:1])))] for p in phrases]
    sentence = phrases[0].string
    if all(dates):
        latest = phrases[dates.index(max(dates))]
    else:
        latest = phrases[0 if SIZE.search(sentence, 0, phrases[0].start()) else -1]
    return find_size_mm(lexicon["size"].findall(latest[0])[0])
