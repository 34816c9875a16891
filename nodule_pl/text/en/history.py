"""Leaving out what an English sentence says of earlier studies."""

import re

from nodule_pl.text.reading.lexicon import Lexicon

# The entries that are cut out, in this order.
PAST = [
    "past_in_brackets",
    "past_image",
    "past_size",
    "past_adjective",
    "past_phrase",
    "past_predicate",
    "past_answer",
    "past_opacity",
]


def present_tense(sentence: str, lexicon: Lexicon) -> str:
    if not lexicon.finds("hint_of_the_past", sentence):
        return sentence
    if opening := lexicon["opens_in_the_past"].match(sentence):
        now = lexicon["turn_to_now"].search(sentence, opening.end())
        return f"it {sentence[now.end() :].lstrip(' ,').removeprefix('it ')}" if now else ""
    for entry in PAST:
        sentence = lexicon[entry].sub("", sentence)
    return re.sub(r" +(?=[ ,])| ?\(\W*\)", "", sentence)


def without_own_date(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """Where "the initial CT showed a mass" is all that is said, that study is the subject."""
    last = sentences[-1]
    opening = lexicon["opens_in_the_past"].match(last)
    if not opening or lexicon["not_this_study"].search(opening[0]):
        return sentences
    if any(map(lexicon["lesion"].search, sentences[:-1])):
        return sentences
    return [*sentences[:-1], last[opening.end() :].lstrip(" ,")]
