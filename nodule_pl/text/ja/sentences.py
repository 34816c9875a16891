"""From a report to its normalised sentences."""

import re

from nodule_pl.patterns import compile_guarded
from nodule_pl.text.ja.line_breaks import without_hard_wraps, wraps
from nodule_pl.text.ja.normalise import normalise
from nodule_pl.text.reading.characters import fold

# Two Latin words need their space back when a wrapped line is joined.
LATIN_PAIRS = compile_guarded(
    r"\b(air|pleural|pure|mixed|solid|part)\n(?=bronch|ind|tag|gg|nod|sol)"
)
SENTENCE_END = compile_guarded(r"[。!]|(?<=\?)(?!\))")
PROSE = re.compile(r"。|を.|ます|です|ません")
POLITE_END = compile_guarded(r"(?:(?<=ます|です)|(?<=ません|ました)) (?![(がのけか、。])")
LEADER = compile_guarded(r" ?(?:[・.]{3,}|…+|\||=) ?")
LATIN_FULL_STOP = compile_guarded(r"(?<=[a-z]{4})(?<!calc)(?<!susp)(?<!meta)\. ")
IN_SQUARE_BRACKETS = compile_guarded(r"(?<=[一-龥ァ-ヶ])\[([^]\d]{1,6})\]")
CIRCLED_NUMBER = re.compile(r"^\s*([①-⑳])", re.MULTILINE)
# The end of a form's answer, before the next question.
ANSWER_END = compile_guarded(r"(?:(?<=[ :][有無○◯×])|(?<=[ :][有無][りし]))(?:$| ?/ ?| (?=\D))")
# In notes, no item ends before the first of these, or after the second.
LEANS_BACK = re.compile(r"[(:/×○◯+ぁ-ん-]|[有無大](?:[りし;]|$)|程度|前後|x$")
LEANS_ON = re.compile(
    r"(?:[葉区尖右左にのな径約:;/×x-]|s[\d+]+|肺野?|末梢|胸膜直?下|辺縁|境界|形状|性状|内部"
    r"|^ ?\d+[.)])$"
)
NOUN = re.compile(r"結節|腫瘤|影|gg[no]|nodule|mass|病変")
IN_LUNG = re.compile(r"[葉区尖]|s\d")


def split_lines(text: str) -> list[list[str]]:
    """Sentences end at a full stop, or at a line break that does not merely wrap the line."""
    text = POLITE_END.sub("。", fold(CIRCLED_NUMBER.sub(r"\1)", text)).lower())
    text = LATIN_FULL_STOP.sub("。", without_hard_wraps(text))
    text = "\n".join(map(_punctuated, text.split("\n")))
    lines = LATIN_PAIRS.sub(r"\1 ", normalise(text)).split("\n")
    joined, punctuated = lines[:1], any("。" in line for line in lines)
    for line in lines[1:]:
        if wraps(joined[-1][-64:], line, punctuated=punctuated):
            joined[-1] += line
        else:
            joined.append(line)
    return [
        [sentence for part in SENTENCE_END.split(line) if (sentence := part.strip(" ・;"))]
        for line in joined
    ]


def _punctuated(line: str) -> str:
    """Notes have spaces where prose has commas and particles."""
    line = ANSWER_END.sub(";", IN_SQUARE_BRACKETS.sub(r":\1", LEADER.sub(":", line.strip())))
    if PROSE.search(line.rstrip("。")):
        return line
    items = [""]
    for word in line.split(" "):
        if items[-1] and _ends_an_item(items[-1], word):
            items.append(word)
        else:
            items[-1] += f" {word}"
    return ";".join(items)


def _ends_an_item(item: str, next_word: str) -> bool:
    if not next_word or LEANS_BACK.match(next_word) or LEANS_ON.search(item):
        return False
    is_one_phrase = item[-1].isascii() and next_word[0].isascii()
    awaits_its_noun = (
        IN_LUNG.search(item.replace("分葉", "")) and not NOUN.search(item) and "最大" not in item
    )
    return not (is_one_phrase or awaits_its_noun)
