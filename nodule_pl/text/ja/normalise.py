"""Giving each way of typing the same Japanese text one spelling."""

import unicodedata

from nodule_pl.patterns import compile_guarded
from nodule_pl.text.reading.characters import fold

# Japanese has no spaces, so only those between two Latin words or two numbers mean anything.
STRAY_SPACE = compile_guarded(r"(?<![a-z0-9]) | (?![a-z0-9])|(?<=\d) (?=[cm]m)")
LONG_VOWEL_AS_DASH = compile_guarded(r"(?<=[ァ-ヶ])-(?=[ァ-ヶ])")
DASH_AS_LONG_VOWEL = compile_guarded(r"(?<=\()ー(?=\))")
COMMA = compile_guarded(r"(?<!\d),|,(?!\d)")
# A full stop is not a decimal point or a list number, and does not end an abbreviation.
FULL_STOP = compile_guarded(
    r"(?<![a-z0-9.])\.(?!\d)|(?<=[ぁ-ん一-龥ァ-ヶ)])(?<![径約])\."
    r"|(?<=[a-z])(?<!calc)(?<!\b[rl]t)(?<!susp)\.(?=\n|$|[^\x00-\x7f])"
)


def normalise(text: str) -> str:
    """NFKC, lower case, ordinary kanji and punctuation, and no stray spaces. Line breaks stay."""
    text = STRAY_SPACE.sub("", fold(text).lower())
    # Taking out a space can bring a kana and its voicing mark together.
    text = unicodedata.normalize("NFKC", text)
    text = DASH_AS_LONG_VOWEL.sub("-", LONG_VOWEL_AS_DASH.sub("ー", text))
    return FULL_STOP.sub("。", COMMA.sub("、", text))
