"""Labelling whole reports, with the evidence in their own words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from nodule_pl.labels.lung import PRESENT_ONLY_CLASSES, REPORT_LABELS
from nodule_pl.text.collecting import collecting_seldom
from nodule_pl.text.labeller import MODEL_FILE, NEW, Lesion
from nodule_pl.text.model import RULES_DECIDE, Labelled, TextModel
from nodule_pl.text.reading.change import change_of
from nodule_pl.text.reading.doubts import doubts_of, doubts_of_no_lesion
from nodule_pl.text.reading.grammar import Grammar
from nodule_pl.text.reading.report import Report, read_report
from nodule_pl.text.reading.statements import OPACITY_TERMS


@dataclass(frozen=True)
class LungLabeller:
    model: TextModel

    @property
    def labels(self) -> list[str]:
        return REPORT_LABELS

    @property
    def is_rules_alone(self) -> bool:
        return not (self.model.classifier or self.model.detector)

    @collecting_seldom()
    def read(self, texts: Sequence[str]) -> list[list[Lesion]]:
        reports = [read_report(text, self.model.grammar) for text in texts]
        pairs = [(report, lesion) for report in reports for lesion in report.lesions]
        labelled = iter(self.model.label(pairs))
        return [
            self._results(report, [*islice(labelled, len(report.lesions))]) for report in reports
        ]

    def save(self, folder: Path) -> None:
        self.model.save(folder / MODEL_FILE)

    def _results(self, report: Report, labelled: list[Labelled]) -> list[Lesion]:
        if not labelled:
            return [_blank(report, self.model.grammar)]
        return [_result(report, at, labelled, self.model) for at in range(len(labelled))]


def _blank(report: Report, grammar: Grammar) -> Lesion:
    return Lesion(
        report.status,
        [0] * len(REPORT_LABELS),
        [1.0] * len(REPORT_LABELS),
        {},
        [],
        doubts=tuple(doubts_of_no_lesion(report, grammar)),
        known_nodules=report.known_nodules,
    )


def _result(report: Report, at: int, labelled: list[Labelled], model: TextModel) -> Lesion:
    grammar = model.grammar
    lesion, own, said = report.lesions[at], labelled[at], labelled[at].said
    change = change_of(lesion, grammar)
    # A report that only compares a known lesion describes nothing, so its silence denies nothing.
    is_compared = change not in (NEW, "") and all(it.term in OPACITY_TERMS for it in said.mentions)
    unsettled = PRESENT_ONLY_CLASSES if is_compared else {*said.stated, *said.left_open}
    return Lesion(
        report.status,
        own.labels,
        [round(max(score, 1 - score), 3) if score else 1.0 for score in own.scores],
        {label: report.spans[number] for label, number in own.evidence.items()},
        [report.spans[number] for number in sorted(lesion.paragraph())],
        unsettled=frozenset(unsettled).intersection(PRESENT_ONLY_CLASSES),
        place=lesion.place,
        measured=lesion.measured,
        several=lesion.several and not lesion.singled_out,
        doubts=tuple(doubts_of(lesion, [other.said for other in labelled], report, grammar)),
        number=at + 1,
        findings=frozenset(said.stated),
        change=change,
        known_nodules=report.known_nodules,
        explanation=said.explain(),
        by_a_classifier=model.name not in RULES_DECIDE,
    )


def label_reports(texts: Iterable[str], model: TextModel) -> list[Lesion]:
    """Label each report's main lesion."""
    return [main for main, *_ in LungLabeller(model).read(list(texts))]
