"""Whether a mention is affirmed, denied or left open. In Japanese, what follows it decides."""

import re
from collections.abc import Iterator

from nodule_pl.text.reading.grammar import Stance, Term
from nodule_pl.text.reading.lexicon import Lexicon
from nodule_pl.text.reading.statements import QUALITIES

SHAPES = ["smooth", "irregular"]
SUBJECT = re.compile(r".*?([^、]{1,12})[はがも](?![^はがも]*[はがも])")
PREDICATES = {
    "unchanged": Stance.AFFIRMED,
    "open_question": Stance.OPEN,
    "denied": Stance.DENIED,
    "affirmed": Stance.AFFIRMED,
    "new_subject": Stance.AFFIRMED,
}
# How far after an affirming predicate a doubt still applies to it, as in 伴う可能性.
DOUBT_REACH = 7


def terms(name: str, clause: str, earlier: str, lexicon: Lexicon) -> Iterator[Term]:
    # In 辺縁は不整で、不明瞭, the second clause borrows its subject from the first.
    borrowed = f"{earlier}、" if earlier and name.endswith("_defined") else ""
    text = borrowed + clause
    for found in lexicon[name].finditer(text):
        end = found.end()
        if end <= len(borrowed) or (name in SHAPES and _has_other_subject(text, found, lexicon)):
            continue
        quality = name in QUALITIES or lexicon["adjectival"].match(text, end)
        stance = (stance_on_quality if quality else stance_on_thing)(text, end, lexicon)
        if lexicon["negating_prefix"].search(text, 0, found.start()):
            stance = Stance.DENIED
        yield Term(name, stance, bool(lexicon["tentative"].search(text, end)))


def stance_on_thing(clause: str, end: int, lexicon: Lexicon) -> Stance:
    """The first predicate after `end` decides, so that one denial covers a list of findings."""
    found = [
        (match.start(), rank, match.end(), stance)
        for rank, (name, stance) in enumerate(PREDICATES.items())
        if (match := lexicon[name].search(clause, end))
    ]
    if not found:
        return Stance.AFFIRMED  # Telegraphic style names only what is there.
    _, _, predicate_end, stance = min(found)
    for start, _, _, other in found:
        between = clause[predicate_end:start]
        if (
            other is Stance.OPEN
            and len(between) <= DOUBT_REACH
            and all("ぁ" <= character <= "ん" for character in between)
        ):
            return Stance.OPEN
    return stance


def stance_on_quality(clause: str, end: int, lexicon: Lexicon) -> Stance:
    """A quality is its own predicate, so only what directly follows can take it back."""
    if lexicon["quality_open"].match(clause, end):
        return Stance.OPEN
    return Stance.DENIED if lexicon["quality_denied"].match(clause, end) else Stance.AFFIRMED


def _has_other_subject(text: str, shape: re.Match[str], lexicon: Lexicon) -> bool:
    subject = SUBJECT.match(text, 0, shape.start())
    if subject is None or lexicon["lesion"].search(text, shape.end()):
        return False
    own = lexicon["own_subject"].search(subject[1]) or lexicon["margin"].search(text, subject.end())
    return not own
