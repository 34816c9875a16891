"""Reading one report, from its text as exported to its lesions."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice

from nodule_pl.text.labeller import EMPTY, FOUND, NO_NODULE, OTHER_LANGUAGE, Span
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import Clause, Grammar
from nodule_pl.text.reading.markup import plain_text
from nodule_pl.text.reading.plain import PlainText
from nodule_pl.text.reading.ranking import main_first
from nodule_pl.text.reading.sections import findings
from nodule_pl.text.reading.spans import sentence_spans
from nodule_pl.text.reading.tracking import Tracker
from nodule_pl.text.reading.units import with_plain_sizes


@dataclass(frozen=True)
class Report:
    """`lesions` has the main one first. `skipped` are the clauses that went to none."""

    plain: PlainText
    status: str
    sentences: list[str]
    lesions: list[Description] = field(default_factory=list)
    skipped: list[tuple[int, Clause]] = field(default_factory=list)
    known_nodules: str = ""

    @cached_property
    def spans(self) -> list[Span]:
        """Where each sentence lies in the text as it was written."""
        return self.plain.as_written(sentence_spans(self.plain.text, self.sentences))


def split_report(text: str, grammar: Grammar) -> Report:
    """Its sentences alone, for text that need not be about the lung."""
    plain = plain_text(text)
    sentences = [*chain(*grammar.split_lines(plain.text))]
    return Report(plain, FOUND if sentences else EMPTY, sentences)


def read_report(text: str, grammar: Grammar) -> Report:
    plain = plain_text(text)
    lines = grammar.split_lines(plain.text)
    sentences = [*chain(*lines)]
    undated = iter(
        grammar.undate(with_plain_sizes(sentences, grammar.lexicon)) if sentences else []
    )
    passages = [*findings([[*islice(undated, len(line))] for line in lines], grammar.lexicon)]
    if not passages:
        return Report(plain, EMPTY, sentences)
    if not grammar.is_language_of(sentences):
        return Report(plain, OTHER_LANGUAGE, sentences)
    tracker = Tracker(grammar)
    # An addendum may be printed above the report that it amends.
    for passage in sorted(passages, key=lambda passage: passage.in_addendum):
        tracker.read(passage)
    lesions = main_first(tracker.roster.described(), grammar.lexicon)
    status = FOUND if lesions else NO_NODULE
    return Report(plain, status, sentences, lesions, tracker.skipped, tracker.known_nodules)
