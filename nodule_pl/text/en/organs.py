"""Whether an English noun lies in the lung, or in another organ."""

import re

from nodule_pl.text.en.nouns import Noun
from nodule_pl.text.en.vocabulary import is_familiar
from nodule_pl.text.reading.lexicon import Lexicon

# The words before an organ that place the noun in it.
PLACES_IT = re.compile(
    r"\b(?:in|of|on|at|within|from|belongs? to) (?:[\w.]+ ){0,5}$|^\W*(?:\w+ )?$"
)


def is_in_an_organ(noun: Noun, lexicon: Lexicon) -> bool:
    """The noun's own modifiers decide, then what follows it, and then the nearest word before."""
    locator = lexicon["organ_or_lung"]
    text, start = noun.match.string, len(noun.before)
    preceding = [found for found in locator.finditer(text) if found.start() < noun.match.end()]
    is_a_list_item = preceding and preceding[-1][0] == "lungs" and "," in noun.modifiers
    if preceding and preceding[-1].start() >= start and not is_a_list_item:
        is_by_an_organ = preceding[-1][0].startswith(("para", "peri", "retro", "juxta"))
        return bool(preceding[-1]["organ"]) and not (is_by_an_organ and lexicon.finds("lobe", text))
    if lexicon.finds("of_an_organ", noun.after):
        return True
    after = lexicon["interpretation"].sub("", noun.after)
    is_in_a_lobe = lexicon["lobe"].search(noun.before) and not preceding[-1]["organ"]
    for found in locator.finditer(after):
        if not found["organ"]:
            return False
        if PLACES_IT.search(after, 0, found.start()):
            return not is_in_a_lobe
    if preceding:
        return bool(preceding[-1]["organ"])
    if lexicon.finds("in_the_chest", text):
        return False
    return (noun.name != "nodule" and bool(locator.search(after))) or _is_in_an_unknown_place(
        noun, after, lexicon
    )


def _is_in_an_unknown_place(noun: Noun, after: str, lexicon: Lexicon) -> bool:
    """No list holds every part of the body, but those of the lung are all known."""
    place = lexicon["named_place"].match(after)
    if place is None or is_familiar(place["last_word"], lexicon):
        return False
    return bool(place["side"]) or (
        noun.name == "mass" and not lexicon.finds("definite", noun.modifiers)
    )
