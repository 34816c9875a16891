"""Giving each way of typing the same Japanese text one spelling."""

import re
import unicodedata

from nodule_pl.text.reading.characters import fold

# Each of these starts with its own character, which `re` finds ten times as fast as a look-behind.
# Japanese has no spaces, so only those between two Latin words or two numbers mean anything.
STRAY_SPACE = re.compile(r" (?:(?<![a-z0-9] )|(?![a-z0-9])|(?<=\d )(?=[cm]m))")
LONG_VOWEL_AS_DASH = re.compile(r"-(?<=[ァ-ヶ]-)(?=[ァ-ヶ])")
COMMA = re.compile(r",(?:(?<!\d,)|(?!\d))")
# A full stop is not a decimal point or a list number, and does not end an abbreviation.
FULL_STOP = re.compile(
    r"\.(?:(?<![a-z0-9.]\.)(?!\d)|(?<=[ぁ-ん一-龥ァ-ヶ)]\.)(?<![径約]\.)"
    r"|(?<=[a-z]\.)(?<!calc\.)(?<!\b[rl]t\.)(?<!susp\.)(?=\n|$|[^\x00-\x7f]))"
)


def normalise(text: str) -> str:
    """NFKC, lower case, ordinary kanji and punctuation, and no stray spaces. Line breaks stay."""
    return tidied(fold(text).lower())


def tidied(folded: str) -> str:
    # Taking out a space can bring a kana and its voicing mark together.
    text = unicodedata.normalize("NFKC", STRAY_SPACE.sub("", folded))
    text = LONG_VOWEL_AS_DASH.sub("ー", text).replace("(ー)", "(-)")
    text = text.replace("ミギ", "右").replace("ヒダリ", "左")
    return FULL_STOP.sub("。", COMMA.sub("、", text))
