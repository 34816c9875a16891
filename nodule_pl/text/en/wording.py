"""Putting a sentence into the plain words that the other rules expect."""

import re
from functools import lru_cache

from nodule_pl.places import REMEMBERED_TEXTS
from nodule_pl.text.en.numbers import with_decimals
from nodule_pl.text.reading.lexicon import Lexicon

BRACKETS = str.maketrans("[]", "()")
# Each entry, and what takes its place. They are tried only in a sentence with their hint.
REWORDINGS = {
    "hint_of_a_contraction": {
        "contracted_cannot": "cannot",
        "contracted_not": r"\g<verb> not",
        "contracted_has": r"\g<subject> has",
        "contracted_is": r"\g<subject> is",
        "contracted_are": r"\g<subject> are",
    },
    "hint_of_a_form": {
        "glossary": "",
        "form_hint": "",
        "answer_mark": ": ",
        "asks_where": "location:",
        "asks_how_large": "size:",
        "asks_whether": "",
        "minus_before": "no ",
        "unit_in_the_key": r"\g<key>: \g<value> \g<unit>",
    },
    "hint_of_other_words": {
        "misleading_place": "",
        "stands_for_a_lesion": r"\g<modifiers>lesion",
        "asking_if": r"\g<verb> whether",
        "primary_site": "",
        "border_with_the_lung": r"\g<margin>",
        "denying_prefix": r"non \g<term>",
        "at_the_heart_of": "within",
        "nodule_inside_glass": "solid component",
        "glass_round_a_nodule": r"\g<glass>solid component",
        "dictated_mark": "",
    },
}


@lru_cache(REMEMBERED_TEXTS)
def in_plain_words(sentence: str, lexicon: Lexicon) -> str:
    sentence = with_decimals(sentence)
    if "[" in sentence:
        sentence = sentence.translate(BRACKETS)
    for hint, rewordings in REWORDINGS.items():
        if lexicon.finds(hint, sentence):
            for entry, replacement in rewordings.items():
                sentence = lexicon[entry].sub(replacement, sentence)
    return re.sub("  +", " ", sentence).strip() if "  " in sentence else sentence.strip()
