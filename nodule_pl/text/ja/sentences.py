"""From a report to its normalised sentences."""

import re

from nodule_pl.text.ja.line_breaks import without_hard_wraps, wraps
from nodule_pl.text.ja.list_numbers import with_list_numbers, without_circles
from nodule_pl.text.ja.normalise import tidied
from nodule_pl.text.reading.characters import fold
from nodule_pl.text.reading.lexicon import Lexicon

# A question mark ends no sentence in brackets, or before a form's answer.
QUESTION_MARK = re.compile(r"\?(?![):→]|はい|いいえ|あり|なし)")
SENTENCE_END = re.compile("。|!|___")
LEADER = re.compile(r"・[・.]{2,}|\.[・.]{2,}|……*|\||=")
LATIN_FULL_STOP = re.compile(r"\.(?<=[a-z]{4}\.)(?<!calc\.)(?<!susp\.)(?<!meta\.) ")
IN_SQUARE_BRACKETS = re.compile(r"(?<=[一-龥ァ-ヶさ])(?::| ?)\[([^],]{1,8})\]")


def split_lines(text: str, lexicon: Lexicon) -> list[list[str]]:
    """Sentences end at a full stop, or at a line break that does not merely wrap the line."""
    text = with_list_numbers(
        fold(without_circles(text)).lower().replace("〔", "(").replace("〕", ")")
    )
    text = lexicon["inline_heading"].sub("。", lexicon["polite_end"].sub(r"\g<ending>。", text))
    text = LATIN_FULL_STOP.sub("。", without_hard_wraps(text).replace("prev.", "prev"))
    text = tidied("\n".join(_punctuated(line, lexicon) for line in text.split("\n")))
    lines = lexicon["latin_pair"].sub(lambda pair: f"{pair[0][:-1]} ", text).split("\n")
    joined, punctuated = lines[:1], "。" in text
    for line in lines[1:]:
        if wraps(joined[-1][-64:], line, lexicon, punctuated=punctuated):
            joined[-1] += line
        else:
            joined.append(line)
    return [
        [
            sentence
            for part in SENTENCE_END.split(QUESTION_MARK.sub("?。", line))
            if (sentence := part.strip(" ・;"))
        ]
        for line in joined
    ]


def _punctuated(line: str, lexicon: Lexicon) -> str:
    """Notes have spaces where prose has commas and particles."""
    if ":" in line:
        line = line.replace("|", ";")  # Its bars part the questions, and lead to no answer.
    line, leaders = LEADER.subn(":", line.strip())
    line = line.replace(" :", ":").replace(": ", ":") if leaders else line
    if " " in line or not line.endswith("。"):
        line = lexicon["answer"].sub(r":\g<answer>;", line)
    line = IN_SQUARE_BRACKETS.sub(r":\1", line) if "[" in line else line
    if " " not in line or lexicon.finds("prose", line.rstrip("。")):
        return line
    items = [""]
    for word in line.split(" "):
        if items[-1] and _ends_an_item(items[-1], word, lexicon):
            items.append(word)
        else:
            items[-1] += f" {word}"
    return ";".join(items)


def _ends_an_item(item: str, next_word: str, lexicon: Lexicon) -> bool:
    if not next_word or lexicon["leans_back"].match(next_word) or lexicon.finds("leans_on", item):
        return False
    is_one_phrase = item[-1].isascii() and item[-1] != "+" and next_word[0].isascii()
    awaits_its_noun = lexicon.finds("noted_place", item) and not lexicon.finds("noted_noun", item)
    awaits_its_size = lexicon["size"].match(next_word) and not lexicon.finds(
        "size", item.rpartition("、")[2]
    )
    return not (is_one_phrase or awaits_its_size or (awaits_its_noun and ":" not in item[-8:]))
