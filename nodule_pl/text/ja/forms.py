"""Spelling out a form's answers, as prose would have them."""

import re
from collections.abc import Iterator

from nodule_pl.text.reading.lexicon import Lexicon

FORM_MARKS = re.compile(r"[:(;→?]")
ITEM = re.compile("([^、/;]+)[、/;]?")


def with_plain_answers(sentences: list[str], lexicon: Lexicon) -> list[str]:
    whole = "\n".join(sentences)
    if FORM_MARKS.search(whole):
        whole = lexicon["options"].sub("", _decoded(whole, lexicon))
        whole = lexicon["bare_level"].sub(r"\g<0>葉", lexicon["question_end"].sub(":", whole))
        sentences = lexicon["either_side"].sub("側", whole).split("\n")
    if lexicon.finds("denies_a_list", whole):
        sentences = [*_with_denials(sentences, lexicon)]
    for denial in lexicon["denies_the_above"].finditer(whole):
        at = whole.count("\n", 0, denial.start())
        while at and _is_a_bare_finding(sentences[at - 1], lexicon):
            at -= 1
            sentences[at] += "なし"
    return sentences


def _decoded(text: str, lexicon: Lexicon) -> str:
    """After a legend such as 0=なし、1=あり, each number stands for its word."""
    codes = {code["code"]: code["meaning"] for code in lexicon["answer_code"].finditer(text)}
    if len(codes) < 2:
        return text

    def decode(answer: re.Match[str]) -> str:
        return f":{codes[answer[0]]}" if answer[0] in codes else answer[0]

    return (
        lexicon["coded_answer"].sub(decode, lexicon["answer_code"].sub("", text)).replace("::", ":")
    )


def _is_a_bare_finding(sentence: str, lexicon: Lexicon) -> bool:
    return bool(lexicon["bare_finding"].fullmatch(sentence)) and not lexicon.finds(
        "lesion", sentence
    )


def _with_denials(sentences: list[str], lexicon: Lexicon) -> Iterator[str]:
    """A denial that comes before its list is put after each item."""
    is_denying = False
    for sentence in sentences:
        if lead := lexicon["denies_a_list"].search(sentence):
            before, items, is_denying = sentence[: lead.start()], sentence[lead.end() :], True
            before += ";" * lexicon.finds("any_term", before)
            yield before + ITEM.sub(r"\1なし;", items)
        else:
            is_denying = is_denying and bool(lexicon["bare_finding"].fullmatch(sentence))
            yield f"{sentence}なし" if is_denying else sentence
