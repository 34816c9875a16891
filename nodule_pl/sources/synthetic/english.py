"""Synthetic English: sentences with bookmarks, and reports on a nodule."""

import re
from functools import cache
from random import Random

from nodule_pl.labels.lung import OPACITIES, REPORT_LABELS
from nodule_pl.sources.synthetic.findings import Nodule
from nodule_pl.sources.synthetic.phrasebook import Form, Phrasebook, load_phrases
from nodule_pl.text.attributes.sentences import (
    BOOKMARK,
    OTHER_BOOKMARK,
    RELATIONS,
    Mention,
    Sentence,
)
from nodule_pl.text.attributes.vocabulary import read_terms

MENTION = re.compile(r"<([RUI]):(\w+?)(s?)>")
RELATION_OF = {relation[0].upper(): relation for relation in RELATIONS}
LOBES = {"上葉": "upper lobe", "舌区": "upper lobe", "中葉": "middle lobe", "下葉": "lower lobe"}
QUALITIES = ["well_defined", "ill_defined", "smooth", "irregular", "spiculated", "lobulated"]


class _SentenceBook(Phrasebook):
    """Derives another lesion's description from the bookmarked one's."""

    def draw(self, name: str, form: Form = Form.PLAIN) -> str:
        if name not in ("other", "other_example", "unmarked"):
            return super().draw(name)
        phrase = super().draw("example" if name == "other_example" else "target")
        mark = "" if name == "unmarked" else f" {OTHER_BOOKMARK}"
        return phrase.replace("<R:", "<I:").replace(f" {BOOKMARK}", mark)


def builtin_sentences(count: int, *, first: int = 0) -> list[Sentence]:
    """Labelled sentences, always the same ones."""
    return [_sentence(Random(f"sentence-{number}")) for number in range(first, first + count)]


def write_english_report(nodule: Nodule, stated: set[str], random: Random) -> str:
    side = "left" if nodule.place.side == "左" else "right"
    book = Phrasebook(
        random, load_phrases("phrases_en"), {"lobe": f"{side} {LOBES[nodule.place.lobe]}"}
    )
    adjectives, sentences = [f"{nodule.diameter_mm:.0f} mm"], []

    def say(frame: str, finding: str) -> None:
        words = book.draw(finding)
        book.facts["finding"] = words if frame == "present_sentence" else re.sub("^an? ", "", words)
        sentences.append(book.draw(frame))

    for label in filter(stated.__contains__, REPORT_LABELS):
        if label in OPACITIES or (label in QUALITIES and random.random() < 0.5):
            adjectives.append(book.draw(label))
        elif label in QUALITIES:
            say("quality_sentence", label)
        else:
            frame = "absent_sentence" if label.endswith("_absent") else "present_sentence"
            say(frame, label.removesuffix("_absent").removesuffix("_present"))
    if "pleural_indentation" not in stated and random.random() < 0.03:
        say("open_sentence", "pleural_indentation")
    book.facts["nodule"] = " ".join([*adjectives, book.draw("lesion")])
    others = [book.draw("elsewhere") for share in (0.5, 0.2) if random.random() < share]
    return " ".join(
        sentence[0].upper() + sentence[1:]
        for sentence in [book.draw("introduction"), *sentences, *others]
    )


def _sentence(random: Random) -> Sentence:
    template = _SentenceBook(random, load_phrases("phrases_en"), {}).draw("sentence")
    text, mentions, at = "", [], 0
    for slot in MENTION.finditer(template):
        term, spellings = random.choice(_terms()[slot[2]])
        words = random.choice(spellings)
        if slot[3]:
            words = _plural(words)
        text += template[at : slot.start()]
        mentions.append(Mention(len(text), len(text) + len(words), term, RELATION_OF[slot[1]]))
        text, at = text + words, slot.end()
    text += template[at:]
    return Sentence(text[0].upper() + text[1:], tuple(mentions))


def _plural(noun: str) -> str:
    for ending, plural in [("is", "es"), ("ss", "sses"), ("s", "s"), ("y", "ies")]:
        if noun.endswith(ending):
            return noun.removesuffix(ending) + plural
    return f"{noun}s"


@cache
def _terms() -> dict[str, list[tuple[str, list[str]]]]:
    by_category: dict[str, list[tuple[str, list[str]]]] = {}
    for term, (category, *spellings) in read_terms().items():
        by_category.setdefault(category, []).append((term, spellings))
    # Real sentences are mostly about these few.
    by_category["type"] += by_category["type"][:5] * 8
    return by_category
