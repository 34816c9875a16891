"""Labelling whole reports, with the evidence in their own words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from nodule_pl.labels.lung import PRESENT_ONLY_CLASSES, REPORT_LABELS
from nodule_pl.text.labeller import MODEL_FILE, NEW, Lesion
from nodule_pl.text.model import Labelled, TextModel
from nodule_pl.text.reading.change import change_of
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.doubts import doubts_of, doubts_of_no_lesion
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
        grammar, count = self.model.grammar, len(REPORT_LABELS)
        if not labelled:
            doubts = tuple(doubts_of_no_lesion(report, grammar))
            return [
                Lesion(
                    report.status,
                    [0] * count,
                    [1.0] * count,
                    {},
                    [],
                    doubts=doubts,
                    known_nodules=report.known_nodules,
                )
            ]
        said = [one.said for one in labelled]
        return [
            replace(
                _result(report, lesion, one, change_of(lesion, grammar)),
                doubts=tuple(doubts_of(lesion, said, report, grammar)),
                number=number,
            )
            for number, (lesion, one) in enumerate(zip(report.lesions, labelled, strict=True), 1)
        ]


def _result(report: Report, lesion: Description, labelled: Labelled, change: str) -> Lesion:
    said = labelled.said
    # A report that only compares a known lesion describes nothing, so its silence denies nothing.
    is_compared = change not in (NEW, "") and all(it.term in OPACITY_TERMS for it in said.mentions)
    unsettled = PRESENT_ONLY_CLASSES if is_compared else {*said.stated, *said.left_open}
    return Lesion(
        report.status,
        labelled.labels,
        [round(max(score, 1 - score), 3) for score in labelled.scores],
        {label: report.spans[number] for label, number in labelled.evidence.items()},
        [report.spans[number] for number in sorted(lesion.paragraph())],
        unsettled=frozenset(unsettled).intersection(PRESENT_ONLY_CLASSES),
        place=lesion.place,
        measured=lesion.measured,
        several=lesion.several and not lesion.singled_out,
        findings=frozenset(said.stated),
        change=change,
        known_nodules=report.known_nodules,
        explanation=said.explain(),
    )


def label_reports(texts: Iterable[str], model: TextModel) -> list[Lesion]:
    """Label each report's main lesion."""
    return [main for main, *_ in LungLabeller(model).read(list(texts))]
