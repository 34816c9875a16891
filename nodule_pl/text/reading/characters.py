"""Giving each character one spelling, in any language."""

import re
import unicodedata

# CJK Radicals Supplement: PDF exports use these for kanji, and NFKC leaves them alone.
RADICAL_LOOKALIKES = str.maketrans(
    "⺠⻁⻄⻑⻒⻘⻝⻟⻣⻤⻨⻩⻫⻭⻯⻲⻆⻊⺟⺼⺫⺩",
    "民虎西長長青食食骨鬼麦黄斉歯竜亀角足母肉目王",
)
RADICAL = re.compile("[\u2e80-\u2eff]")
DASH = re.compile("[‐‑‒–—―−]")
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]"
)
# A run of spaces, or one that is not the ordinary one.
SPACES = re.compile(r"[^\S\n](?:[^\S\n]+|(?<! ))")


def fold(text: str) -> str:
    """NFKC, with ordinary kanji, dashes, spaces and line breaks. Letter case stays."""
    text = "\n".join(INVISIBLE.sub("", text).splitlines())
    if not text.isascii():
        text = RADICAL.sub(lambda radical: radical[0].translate(RADICAL_LOOKALIKES), text)
        text = DASH.sub("-", unicodedata.normalize("NFKC", text))
    elif "  " not in text and "\t" not in text:
        return text
    return SPACES.sub(" ", text)
