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
    "past_finding",
]


def present_tense(sentence: str, lexicon: Lexicon) -> str:
    if not lexicon.finds("hint_of_the_past", sentence):
        return sentence
    sentence = _without_old_opacity(sentence, lexicon)
    if opening := lexicon["opens_in_the_past"].match(sentence):
        now = lexicon["turn_to_now"].search(sentence, opening.end())
        if (
            now
            and lexicon["on_the"].search(sentence, 0, now.start())
            and lexicon.finds("lesion", sentence)
        ):
            # "On the prior study the mass of 56 mm was measured as 41 mm in the current one."
            return lexicon["size"].sub("", sentence[opening.end() :], 1)
        return f"it {sentence[now.end() :].lstrip(' ,').removeprefix('it ')}" if now else ""
    for entry in PAST:
        sentence = lexicon[entry].sub("", sentence)
    return re.sub(r" +(?=[ ,])| ?\(\W*\)", "", sentence)


def without_own_date(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """Where "the initial CT showed a mass" is all that describes it, that study is the subject."""
    for at, sentence in enumerate(sentences):
        if lexicon.finds("lesion_or_cancer", sentence) or at == len(sentences) - 1:
            opening = lexicon["opens_in_the_past"].match(sentence)
            if not opening or lexicon["not_this_study"].search(opening[0]):
                break
            if any(lexicon.finds("later_description", later) for later in sentences[at + 1 :]):
                break
            return [*sentences[:at], sentence[opening.end() :].lstrip(" ,"), *sentences[at + 1 :]]
    return sentences


def _without_old_opacity(sentence: str, lexicon: Lexicon) -> str:
    """In "the ground glass nodule has become solid", it is ground glass no more."""
    change = lexicon["becomes_another_opacity"].search(sentence)
    if change is None:
        return sentence
    return lexicon["whole_opacity"].sub("", sentence[: change.start()]) + sentence[change.start() :]
