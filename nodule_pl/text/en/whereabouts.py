"""Which of the places that an English clause names is its lesion's."""

import re

from nodule_pl.places import Place, find_place
from nodule_pl.text.en.nouns import Noun
from nodule_pl.text.reading.lexicon import Lexicon

BOTH_SIDES = re.compile(r"\bboth (?:\w+ )?l[ou]|bilateral")
PLACE_BREAK = re.compile(r"[,;]|\band (?=(?:in |the |one )+(?:right|left))")


def place_of(noun: Noun, lexicon: Lexicon) -> Place:
    """That of the largest, or else the first that is named from the noun's phrase on."""
    text = noun.match.string
    largest = lexicon["largest"].search(text)
    from_the_largest = text[largest.start() :] if largest else ""
    for stretch in (from_the_largest, text[len(noun.before) :], noun.before):
        if place := first_place(stretch, lexicon):
            is_spread = BOTH_SIDES.search(text.rpartition(";")[2])
            return place if is_spread else place.completed_by(find_place(text))
    return Place()


def is_located(noun: Noun, lexicon: Lexicon) -> bool:
    """Whether its modifiers, or a phrase such as "in the lingula", may tell where it lies."""
    own = noun.modifiers + noun.word
    if find_place(own) or lexicon.finds("lung", own) or lexicon.finds("near_lung", own):
        return True
    return lexicon.finds("locative", noun.before) or lexicon.finds("locative", noun.after)


def first_place(text: str, lexicon: Lexicon) -> Place:
    place = Place()
    for part in PLACE_BREAK.split(lexicon["interpretation"].sub("", text)):
        if not (place.lobe and place.side):
            place = place.completed_by(find_place(part))
    return place if place.lobe or not BOTH_SIDES.search(text) else Place()
