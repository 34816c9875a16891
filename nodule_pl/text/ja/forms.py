"""Spelling out a form's answers, as prose would have them."""

from collections.abc import Iterator

from nodule_pl.text.reading.lexicon import Lexicon


def with_plain_answers(sentences: list[str], lexicon: Lexicon) -> list[str]:
    whole = "\n".join(sentences)
    codes = {code["code"]: code["meaning"] for code in lexicon["answer_code"].finditer(whole)}
    if len(codes) > 1:
        whole = lexicon["answer_code"].sub("", whole)
        whole = lexicon["coded_answer"].sub(
            lambda it: f":{codes.get(it['code'], it['code'])}", whole
        )
    sentences = [
        lexicon["bare_level"].sub(r"\g<0>葉", lexicon["question_end"].sub(":", sentence))
        for sentence in whole.split("\n")
    ]
    return [*_with_denials(sentences, lexicon)]


def _with_denials(sentences: list[str], lexicon: Lexicon) -> Iterator[str]:
    """A denial that comes before its list is put after each item."""
    is_denying = False
    for sentence in sentences:
        if lead := lexicon["denies_a_list"].search(sentence):
            is_denying, items = lead.end() == len(sentence), sentence[lead.end() :]
            yield sentence[: lead.start()] + (items and f"{items}なし")
        else:
            is_denying = is_denying and bool(lexicon["bare_finding"].fullmatch(sentence))
            yield f"{sentence}なし" if is_denying else sentence
