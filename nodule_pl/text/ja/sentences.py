"""From a report to its normalised sentences."""

import re

from nodule_pl.text.ja.line_breaks import wraps
from nodule_pl.text.ja.normalise import normalise

# Two Latin words need their space back when a wrapped line is joined.
LATIN_PAIRS = re.compile(r"\b(air|pleural|pure|mixed|solid|part)\n(?=bronch|ind|tag|gg|nod|sol)")
SENTENCE_END = re.compile(r"[。!\n]|(?<=\?)(?!\))")


def split_sentences(text: str) -> list[str]:
    """Sentences end at a full stop, or at a line break that does not merely wrap the line."""
    lines = LATIN_PAIRS.sub(r"\1 ", normalise(text)).split("\n")
    joined, punctuated = lines[0], any("。" in line for line in lines)
    for line in lines[1:]:
        before = joined[-64:].rpartition("\n")[2]
        joined += line if wraps(before, line, punctuated=punctuated) else f"\n{line}"
    return [sentence for part in SENTENCE_END.split(joined) if (sentence := part.strip(" ・"))]
