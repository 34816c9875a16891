"""Leaving out what a sentence says of earlier studies."""

import re

from nodule_pl.places import find_place
from nodule_pl.text.reading.lexicon import Lexicon

THINGS = [
    "spiculated",
    "lobulated",
    "air_bronchogram",
    "cavity",
    "calcification",
    "pleural_indentation",
    "solid_part",
]


def present_tense(sentence: str, lexicon: Lexicon) -> str:
    """`sentence` without its stretches about the past. A lesion that one names stays, bare."""
    if not lexicon.finds("of_a_time", sentence):
        return sentence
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
        if then := lexicon["size_as_it_was"].match(sentence, at):
            at = then.end()
    return kept + sentence[at:]


def without_own_date(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """A report that tells its findings by date is about the last one, unless it speaks of now."""
    whole = "\n".join(sentences)
    if lexicon.finds("first_study", whole) and _has_no_later_study(sentences, lexicon):
        return lexicon["first_study"].sub("", whole).split("\n")
    if not lexicon.finds("date", whole):
        return sentences
    dated = [at for at, sentence in enumerate(sentences) if _study_date(sentence, lexicon)]
    if not dated or any(map(lexicon["now"].search, sentences[dated[-1] :])):
        return sentences
    last = max(reversed(dated), key=lambda at: _date_order(sentences[at], lexicon))
    if any(map(lexicon["lesion"].search, sentences[: dated[0]])):
        return sentences
    return [
        lexicon["date"].sub("", text) if at == last else text for at, text in enumerate(sentences)
    ]


def with_quotations_dated(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """Each sentence that is copied from an earlier report says that it is of the past."""
    if not lexicon.finds("quotation", "。".join(sentences)):
        return sentences
    dated, is_quoted = [], False
    for sentence in sentences:
        if lead := lexicon["quotation"].search(sentence):
            is_quoted, sentence = True, sentence[lead.end() :]
        is_quoted = is_quoted and not (lexicon.finds("now", sentence) or sentence.startswith("」"))
        dated.append(f"前回は{sentence}" if is_quoted else sentence)
        is_quoted = is_quoted and not sentence.endswith("」")
    return dated


def carried_forward(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """After 前回は左下葉に結節を認めた, a bare 今回は15mmに縮小 is about that nodule."""
    if not lexicon.finds("earlier", "。".join(sentences)):
        return sentences
    carried, earlier = [], ""
    for sentence in sentences:
        if lexicon.finds("earlier", sentence) and lexicon.finds("lesion", sentence):
            is_past = not lexicon["lesion"].search(present_tense(sentence, lexicon))
            earlier = _bare_lesion(sentence, lexicon) if is_past else earlier
        is_bare = earlier and not (find_place(sentence) or lexicon.finds("lesion_again", sentence))
        if is_bare and lexicon.finds("now", sentence):
            sentence, earlier = earlier + sentence, ""
        elif earlier and (again := lexicon["lesion_again"].search(sentence)):
            sentence, earlier = sentence[: again.start()] + earlier + sentence[again.end() :], ""
        carried.append(sentence)
    return carried


def _has_no_later_study(sentences: list[str], lexicon: Lexicon) -> bool:
    """As in a case report that tells only of 術前CT."""
    if any(map(lexicon["later_study"].search, sentences)):
        return False
    present = (present_tense(sentence, lexicon) for sentence in sentences)
    return not any(
        lexicon.finds("lesion", text) and lexicon.finds("lung", text) for text in present
    )


def _study_date(sentence: str, lexicon: Lexicon) -> re.Match[str] | None:
    """The last date in the sentence that is not only named for comparison."""
    *_, date = [None, *lexicon["date"].finditer(sentence)]
    if date is None or lexicon["compared"].match(sentence, date.end()):
        return None
    is_earlier = lexicon["earlier"].search(lexicon["date"].sub("", sentence[: date.end() + 4]))
    return None if is_earlier else date


def _date_order(sentence: str, lexicon: Lexicon) -> list[int]:
    date = _study_date(sentence, lexicon)
    if date and date[0].startswith("x"):  # A case report counts from its year X.
        return [
            int(re.sub(r"^x|[年/].*", "", date[0]) or 0),
            *map(int, re.findall(r"(?<=[年/月])\d+", date[0])),
        ]
    return [int(number) for number in re.findall(r"\d+", date[0])] if date else []


def _bare_lesion(past: str, lexicon: Lexicon) -> str:
    """前回は右上葉に分葉状の結節を認めた gives 右上葉の結節は."""
    lesion, place = lexicon["lesion"].search(past), lexicon["short_place"].search(past)
    return f"{place[0] + 'の' if place else ''}{lesion[0]}は" if lesion else ""


def _next_stretch(sentence: str, at: int, lexicon: Lexicon) -> tuple[int, int] | None:
    for marker in lexicon["earlier"].finditer(sentence, at):
        aside = lexicon["rest_of_brackets"].match(sentence, marker.end())
        # Brackets that open a sentence date all of it.
        if aside and marker.start() != 1 and not lexicon.finds("now", aside[0]):
            return marker.start(), aside.end()
        if lexicon["compared"].match(sentence, marker.end()):
            continue
        image = lexicon["its_image"].match(sentence, marker.end())
        if image and lexicon["compared"].match(sentence, image.end()):
            return sentence.index("(", marker.end()), image.end()
        if size := lexicon["its_size"].match(sentence, marker.end()):
            return marker.start(), size.end()
        now = lexicon["now"].search(sentence, marker.end())
        limit = now.start() if now else len(sentence)
        past = lexicon["past_tense"].search(sentence, marker.end(), limit)
        topical = lexicon["as_topic"].match(sentence, marker.end(), limit)
        if past and (topical or "、" not in sentence[marker.end() : past.start()]):
            return marker.start(), past.end()
        if topical and not lexicon["lesion"].search(topical[0]):
            ended = lexicon["end_of_the_past"].search(sentence, topical.end(), limit)
            return marker.start(), ended.end() if ended else limit
    # With no word for the past, a past tense that is set against a word for now.
    if (now := lexicon["now"].search(sentence, at)) and (
        was := lexicon["was_so"].search(sentence, at, now.start())
    ):
        subject = lexicon["lesion_as_topic"].match(was[0])
        return was.start() + (subject.end() if subject else 0), was.end()
    return None
