"""Whether a mention is affirmed, denied or left open. In Japanese, what follows it decides."""

from enum import Enum

from nodule_pl.text.ja.reading.lexicon import Lexicon


class Stance(Enum):
    AFFIRMED = "affirmed"
    DENIED = "denied"
    OPEN = "open"


PREDICATES = {
    "unchanged": Stance.AFFIRMED,
    "open_question": Stance.OPEN,
    "denied": Stance.DENIED,
    "affirmed": Stance.AFFIRMED,
    "new_subject": Stance.AFFIRMED,
}
# How far after an affirming predicate a doubt still applies to it, as in 伴う可能性.
DOUBT_REACH = 7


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
