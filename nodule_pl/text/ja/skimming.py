"""Leaving out the sentences about other organs that cannot change how the rest is read."""

import re

from nodule_pl.text.reading.lexicon import Lexicon

# The longer a sentence, the likelier that it turns to the lung in words that we do not know.
LONGEST_ASIDE = 80
# What has neither a colon nor a bracket, and ends in kana, opens no section.
PLAIN_SENTENCE = re.compile(r"[^:;】\]>]*[ぁ-ん]")


def is_about_an_organ(sentence: str, lexicon: Lexicon) -> bool:
    return len(sentence) < LONGEST_ASIDE and lexicon.finds("about_an_organ", sentence)


def skimmed(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """A sentence about an organ matters only to what goes on about it. Otherwise it is blank."""
    kept, may_go_on, is_last = [*sentences], False, True
    for at in reversed(range(len(sentences))):
        sentence = sentences[at]
        is_aside = is_about_an_organ(sentence, lexicon)
        if is_aside and not may_go_on and PLAIN_SENTENCE.fullmatch(sentence):
            # One with a mass ends the lesion's topic, for whatever comes later.
            kept[at] = "" if is_last or not lexicon.finds("lesion", sentence) else sentence
        may_go_on = not (is_aside or lexicon["new_topic"].match(sentence))
        is_last &= is_aside
    return kept
