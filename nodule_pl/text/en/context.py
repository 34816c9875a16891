"""Writing into each sentence what the sentences round it say of it."""

import re
from collections.abc import Iterator

from nodule_pl.places import SIZE, find_place, find_size_mm
from nodule_pl.text.en.scope import stance
from nodule_pl.text.reading.grammar import Stance
from nodule_pl.text.reading.lexicon import Lexicon

LONGEST_ITEM = 45


def with_denied_items(sentences: list[str], lexicon: Lexicon) -> Iterator[str]:
    """Under "none of these is seen:", the item "cavitation" becomes "no cavitation"."""
    denying = False
    for sentence in sentences:
        if _may_head_a_list(sentence) and (heading := lexicon["denying_heading"].match(sentence)):
            items = sentence[heading.end() :].strip()
            denying = not items
            is_a_list = _is_a_list(items, lexicon) and not lexicon.finds("lesion", heading[0])
            yield _denied(items) if is_a_list else sentence.rstrip(":- ")
            continue
        if denying and sentence:
            item = lexicon["list_item_mark"].sub("", sentence)
            denying = len(item) < LONGEST_ITEM and _is_a_list(item, lexicon)
            sentence = _denied(item) if denying else sentence
        yield sentence


def _may_head_a_list(sentence: str) -> bool:
    return ":" in sentence or sentence.endswith("-") or "following" in sentence


def _is_a_list(items: str, lexicon: Lexicon) -> bool:
    is_answer = lexicon["no_answer"].fullmatch(items) or lexicon["yes_answer"].fullmatch(items)
    return bool(items) and not (is_answer or lexicon.finds("more_than_an_item", items))


def _denied(items: str) -> str:
    items = re.sub(r"[,;]?(?: and| n?or)?$", "", items)
    return "no " + items.replace(";", ",").replace(", and ", ", ").replace(", ", " or ")


def under_its_organ(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """The legend of a scan of another part of the body gets that part as its heading."""
    if not any(lexicon.finds("scan_of_another_part", sentence) for sentence in sentences[:2]):
        return sentences
    if any(lexicon.finds("word_of_the_chest", sentence) for sentence in sentences):
        return sentences
    return [f"extrathoracic: {sentences[0]}", *sentences[1:]]


def with_cancers_named(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """A measured consolidation becomes "tumoral" if a cancer is diagnosed and no nodule is seen."""
    is_titled = _is_a_cancers_legend(sentences, lexicon)
    for at, sentence in enumerate(sentences):
        is_candidate = is_titled or find_size_mm(sentence)
        infiltrate = is_candidate and lexicon["airspace_lesion"].search(sentence)
        if not (infiltrate and (find_place(sentence) or lexicon.finds("lung", sentence))):
            continue
        if lexicon.finds("lesion", sentence) or not _affirms("cancer", sentences, lexicon):
            continue
        is_own_diagnosis = is_titled or _affirms("cancer", [sentence], lexicon)
        if not is_own_diagnosis and (
            _affirms("infection", sentences[at : at + 1], lexicon)
            or _affirms("lesion", [*filter(SIZE.search, sentences)], lexicon)
            or not _affirms("cancer", sentences[at + 1 :], lexicon)
        ):
            continue
        named = f"{sentence[: infiltrate.start()]}tumoral {sentence[infiltrate.start('noun') :]}"
        return [*sentences[:at], named, *sentences[at + 1 :]]
    return sentences


def _is_a_cancers_legend(sentences: list[str], lexicon: Lexicon) -> bool:
    """Its title gives the diagnosis, and it names no nodule, so its consolidation needs no size."""
    is_titled = any(lexicon["cancer_in_a_title"].match(sentence) for sentence in sentences[:2])
    return is_titled and not any(
        _affirms(entry, sentences, lexicon) for entry in ("lesion", "infection")
    )


def _affirms(entry: str, sentences: list[str], lexicon: Lexicon) -> bool:
    return any(
        stance(sentence, word, lexicon) is Stance.AFFIRMED
        for sentence in sentences
        for word in lexicon[entry].finditer(sentence)
    )
