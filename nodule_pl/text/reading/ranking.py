"""Choosing a report's main lesion."""

from math import log2

from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.lexicon import Lexicon

# What a lesion gains by each entry of the lexicon, in doublings of its size.
WORD_WORTH = {"main_lesion": 2.0, "malignant": 1.0, "worrying": 0.4, "secondary": -0.7}
FIRST_WORTH, IMPRESSION_WORTH, GROUP_COST, VAGUENESS_COST = 0.05, 0.9, 0.6, 2.0
# The sizes that are assumed where none is stated.
LARGE_MM, SMALL_MM, FIRST_MM, USUAL_MM = 40, 2, 10, 4


def main_first(lesions: list[Description], lexicon: Lexicon) -> list[Description]:
    """Sets each lesion's `prominence`, and sorts by it."""
    for lesion in lesions if len(lesions) > 1 else []:
        text, is_first = lesion.text, lesion is lesions[0]
        lesion.prominence = log2(lesion.size_mm or _assumed_size_mm(lesion, is_first, lexicon))
        lesion.prominence += sum(
            worth for name, worth in WORD_WORTH.items() if lexicon[name].search(text)
        )
        if is_first:
            lesion.prominence += FIRST_WORTH
        if lesion.heads_impression:
            lesion.prominence += IMPRESSION_WORTH
        if lesion.several and not (lesion.singled_out or (lesion.size_mm and lesion.place.lobe)):
            lesion.prominence -= GROUP_COST
        if lesion.precedes_findings or not (is_first or lesion.place or lesion.size_mm):
            lesion.prominence -= VAGUENESS_COST
    return sorted(lesions, key=lambda lesion: -lesion.prominence)


def _assumed_size_mm(lesion: Description, is_first: bool, lexicon: Lexicon) -> float:
    if lexicon["large"].search(lesion.text):
        return LARGE_MM
    if lexicon["small"].search(lesion.text):
        return SMALL_MM
    return FIRST_MM if is_first and not lesion.several else USUAL_MM
