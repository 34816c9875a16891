"""Whether a mention is affirmed, denied or left open. In Japanese, what follows it decides."""

import re
from collections.abc import Iterator

from nodule_pl.text.ja.neighbours import is_a_neighbours
from nodule_pl.text.reading.grammar import Cue, Stance, Term
from nodule_pl.text.reading.lexicon import Lexicon
from nodule_pl.text.reading.statements import QUALITIES

PREDICATES = ["unchanged", "open_question", "denied", "affirmed", "new_subject"]
OPENING = ["open_question", "quality_open"]
# How far after a predicate a doubt still applies to it, as in 伴う可能性.
DOUBT_REACH = re.compile("[ぁ-ん]{0,7}")


def terms(name: str, clause: str, earlier: str, lexicon: Lexicon) -> Iterator[Term]:
    # In 辺縁は不整で、不明瞭, the second clause borrows its subject from the first.
    borrowed = f"{earlier}、" if earlier and name.endswith("_defined") else ""
    text = borrowed + clause
    for found in lexicon[name].finditer(text):
        end = found.end()
        if end <= len(borrowed) or is_a_neighbours(name, found, lexicon):
            continue
        is_quality = name in QUALITIES or lexicon["adjectival"].match(text, end)
        is_its_own_predicate = is_quality and not lexicon["in_a_list"].match(text, end)
        cue = (cue_on_quality if is_its_own_predicate else cue_on_thing)(text, found, lexicon)
        is_tentative = bool(lexicon["tentative"].search(text, end))
        yield Term(name, stance_of(cue), is_tentative, found[0], cue)


def stance_of(cue: Cue | None) -> Stance:
    if cue is None:
        return Stance.AFFIRMED
    return Stance.OPEN if cue.entry in OPENING else Stance.DENIED


def cue_on_thing(clause: str, thing: re.Match[str], lexicon: Lexicon) -> Cue | None:
    """The first predicate after it decides, so that one denial covers a list of findings."""
    if prefix := _negating_prefix(clause, thing, lexicon):
        return prefix
    found = {
        name: match for name in PREDICATES if (match := lexicon[name].search(clause, thing.end()))
    }
    if not found:
        return None  # Telegraphic style names only what is there.
    first = min(found, key=lambda name: found[name].start())
    doubt = found.get("open_question")
    if doubt and DOUBT_REACH.fullmatch(clause[found[first].end() : doubt.start()]):
        return Cue("open_question", doubt[0])
    return Cue(first, found[first][0]) if first == "denied" else None


def cue_on_quality(clause: str, quality: re.Match[str], lexicon: Lexicon) -> Cue | None:
    """A quality is its own predicate, so only what directly follows can take it back."""
    if prefix := _negating_prefix(clause, quality, lexicon):
        return prefix
    for name in ("quality_open", "quality_denied"):
        if cue := lexicon[name].match(clause, quality.end()):
            return Cue(name, cue[0])
    return None


def _negating_prefix(clause: str, term: re.Match[str], lexicon: Lexicon) -> Cue | None:
    prefix = lexicon["negating_prefix"].search(clause, 0, term.start())
    return Cue("negating_prefix", prefix[0]) if prefix else None
