"""Letting Peng's detector decide which of the terms that the rules affirm are the lesion's."""

import re

from nodule_pl.text.attributes import sentences as marked
from nodule_pl.text.attributes.detector import Detector
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import Grammar, Stance
from nodule_pl.text.reading.report import Report
from nodule_pl.text.reading.statements import Mention, Statements, statements_of

MARK = re.compile(r"\b(?:other_)?b(?:ookmark|mk)\b")


def judged(
    detector: Detector,
    lesions: list[tuple[Report, Description]],
    said: list[Statements],
    grammar: Grammar,
) -> list[Statements]:
    """An irrelevant term is dropped, and an uncertain one is left open."""
    questions = {
        (row, mention): sentence
        for row, ((report, lesion), statements) in enumerate(zip(lesions, said, strict=True))
        for mention in statements.mentions
        if (sentence := _question(report, lesion, mention, grammar))
    }
    answers = zip(questions, detector.detect([*questions.values()]), strict=True)
    relations = {key: detection.mention.relation for key, (detection,) in answers}
    return [
        statements_of(
            [
                mention._replace(stance=Stance.OPEN) if relation == "uncertain" else mention
                for mention in statements.mentions
                if (relation := relations.get((row, mention))) != "irrelevant"
            ]
        )
        for row, statements in enumerate(said)
    ]


def _question(
    report: Report, lesion: Description, mention: Mention, grammar: Grammar
) -> marked.Sentence | None:
    """The detector calls all that is denied irrelevant, so denials stay as the rules read them."""
    text = MARK.sub(lambda mark: mark[0].upper(), report.sentences[mention.sentence])
    if marked.BOOKMARK not in marked.BOOKMARKS.findall(text):
        noun = re.search(rf"\b{lesion.noun}\w*", text) if lesion.noun.isalpha() else None
        at = noun.end() if noun else len(text)
        text = f"{text[:at]} {marked.BOOKMARK}{text[at:]}"
    term = grammar.lexicon[mention.term].search(text)
    if term is None or mention.stance is not Stance.AFFIRMED:
        return None
    return marked.Sentence(text, (marked.Mention(*term.span(), mention.term),))
