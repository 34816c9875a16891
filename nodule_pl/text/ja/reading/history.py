"""Leaving out what a sentence says of earlier studies."""

import re

from nodule_pl.text.ja.reading.lexicon import Lexicon

THINGS = [
    "spiculated",
    "lobulated",
    "air_bronchogram",
    "cavity",
    "calcification",
    "pleural_indentation",
    "solid_part",
]
AS_TOPIC = re.compile(r"[^、はをが]{0,8}?(?:は|では|には)|[^、]{0,6}:|\d")
PLACE = re.compile(r"[右左][肺上中下葉舌区尖s\d+]+")
WAS_SO = re.compile(r"[^、]*?(?:であった|だった|でした|ていた)が?")


def present_tense(sentence: str, lexicon: Lexicon) -> str:
    """`sentence` without its stretches about the past. A lesion that one names stays, bare."""
    kept, at = "", 0
    while stretch := _next_stretch(sentence, at, lexicon):
        start, end = stretch
        past, rest = sentence[start:end], sentence[end:]
        kept += sentence[at:start]
        if now := lexicon["now"].search(rest):
            if not lexicon["lesion"].search(kept + rest):
                kept += _bare_lesion(past, lexicon)
            if now.start() <= 1 and lexicon["bare_predicate"].match(rest, now.end()):
                things = [found[0] for name in THINGS if (found := lexicon[name].search(past))]
                kept += "や".join(things) + "は" * bool(things)
        at = end + rest.startswith("、")
    return kept + sentence[at:]


def _bare_lesion(past: str, lexicon: Lexicon) -> str:
    """前回は右上葉に分葉状の結節を認めた gives 右上葉の結節は."""
    lesion, place = lexicon["lesion"].search(past), PLACE.search(past)
    return f"{place[0] + 'の' if place else ''}{lesion[0]}は" if lesion else ""


def _next_stretch(sentence: str, at: int, lexicon: Lexicon) -> tuple[int, int] | None:
    for marker in lexicon["earlier"].finditer(sentence, at):
        if lexicon["compared"].match(sentence, marker.end()):
            continue
        now = lexicon["now"].search(sentence, marker.end())
        limit = now.start() if now else len(sentence)
        past = lexicon["past_tense"].search(sentence, marker.end(), limit)
        topical = AS_TOPIC.match(sentence, marker.end(), limit)
        if past and (topical or "、" not in sentence[marker.end() : past.start()]):
            return marker.start(), past.end()
        if topical and not lexicon["lesion"].search(topical[0]):
            return marker.start(), limit
    # With no word for the past, a past tense that is set against a word for now.
    if (now := lexicon["now"].search(sentence, at)) and (
        was := WAS_SO.search(sentence, at, now.start())
    ):
        subject = re.match(r".*(?:結節|腫瘤|病変)は", was[0])
        return was.start() + (subject.end() if subject else 0), was.end()
    return None
