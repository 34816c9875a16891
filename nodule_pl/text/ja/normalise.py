"""Giving each way of typing the same Japanese text one spelling."""

import re
import unicodedata

# CJK Radicals Supplement: PDF exports use these for kanji, and NFKC leaves them alone.
RADICAL_LOOKALIKES = str.maketrans(
    "⺠⻁⻄⻑⻒⻘⻝⻟⻣⻤⻨⻩⻫⻭⻯⻲⻆⻊⺟⺼⺫⺩",
    "民虎西長長青食食骨鬼麦黄斉歯竜亀角足母肉目王",
)
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]"
)
SPACES = re.compile(r"[^\S\n]+")
# Japanese has no spaces, so only those between two Latin words or two numbers mean anything.
STRAY_SPACE = re.compile(r"(?<![a-z0-9]) | (?![a-z0-9])|(?<=\d) (?=[cm]m)")
LONG_VOWEL_AS_DASH = re.compile(r"(?<=[ァ-ヶ])-(?=[ァ-ヶ])")
DASH_AS_LONG_VOWEL = re.compile(r"(?<=\()ー(?=\))")
COMMA = re.compile(r"(?<!\d),|,(?!\d)")
# A full stop is not a decimal point or a list number, and does not end an abbreviation.
FULL_STOP = re.compile(
    r"(?<![a-z0-9.])\.(?!\d)|(?<=[a-z])(?<!calc)(?<!\b[rl]t)(?<!susp)\.(?=\n|$|[^\x00-\x7f])"
)


def normalise(text: str) -> str:
    """NFKC, lower case, ordinary kanji and punctuation, and no stray spaces. Line breaks stay."""
    text = "\n".join(INVISIBLE.sub("", text).splitlines())
    text = unicodedata.normalize("NFKC", text.translate(RADICAL_LOOKALIKES)).lower()
    text = STRAY_SPACE.sub("", SPACES.sub(" ", text.translate(DASHES)))
    # Taking out a space can bring a kana and its voicing mark together.
    text = unicodedata.normalize("NFKC", text)
    text = DASH_AS_LONG_VOWEL.sub("-", LONG_VOWEL_AS_DASH.sub("ー", text))
    return FULL_STOP.sub("。", COMMA.sub("、", text))
