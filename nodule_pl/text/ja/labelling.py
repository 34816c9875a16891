"""Labelling whole reports, with the evidence in their own words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from nodule_pl.labels.lung import PRESENT_ONLY_CLASSES, REPORT_LABELS
from nodule_pl.text.ja.model import NO_SENTENCE, TextModel
from nodule_pl.text.ja.reading.lesions import Lesion, find_lesions
from nodule_pl.text.ja.reading.lexicon import Lexicon
from nodule_pl.text.ja.reading.statements import read_statements
from nodule_pl.text.ja.sentences import split_sentences
from nodule_pl.text.ja.spans import sentence_spans
from nodule_pl.text.labeller import (
    EMPTY,
    FOUND,
    MODEL_FILE,
    NO_NODULE,
    OTHER_LANGUAGE,
    LesionLabels,
)

# Kana, or the words by which a report in kanji alone shows that it is not Chinese.
JAPANESE = re.compile(r"[ぁ-んァ-ヶ]|[右左]s\d|結節|腫瘤|石灰化")


def read_report(text: str, lexicon: Lexicon) -> tuple[str, list[str], list[Lesion]]:
    """A report's status, its sentences, and its lesions with the main one first."""
    sentences = split_sentences(text)
    if not sentences:
        return EMPTY, sentences, []
    if not any(map(JAPANESE.search, sentences)):
        return OTHER_LANGUAGE, sentences, []
    lesions = find_lesions(sentences, lexicon)
    return FOUND if lesions else NO_NODULE, sentences, lesions


@dataclass(frozen=True)
class JapaneseLabeller:
    model: TextModel

    @property
    def labels(self) -> list[str]:
        return REPORT_LABELS

    def read(self, texts: Sequence[str], *, main_only: bool = False) -> list[list[LesionLabels]]:
        readings = [read_report(text, self.model.lexicon) for text in texts]
        wanted: list[Sequence[Lesion | None]] = [
            (lesions[:1] if main_only else lesions) or [None] for *_, lesions in readings
        ]
        labelled = self.model.label([lesion for lesions in wanted for lesion in lesions])
        confidences = np.maximum(labelled.scores, 1 - labelled.scores).round(3).tolist()
        rows = zip(labelled.labels.tolist(), confidences, labelled.evidence.tolist(), strict=True)
        reports = []
        for text, (status, sentences, found), lesions in zip(texts, readings, wanted, strict=True):
            spans, results = sentence_spans(text, sentences) if found else [], []
            for lesion, (labels, sure, numbers) in zip(lesions, rows, strict=False):
                evidence = {
                    label: spans[number]
                    for label, number in zip(REPORT_LABELS, numbers, strict=True)
                    if number != NO_SENTENCE
                }
                about = [spans[number] for number in lesion.paragraph()] if lesion else []
                result = LesionLabels(status, labels, sure, evidence, about)
                results.append(self._placed(result, lesion) if lesion and not main_only else result)
            reports.append(results)
        return reports

    def save(self, folder: Path) -> None:
        self.model.save(folder / MODEL_FILE)

    def _placed(self, result: LesionLabels, lesion: Lesion) -> LesionLabels:
        """With what is needed to match it to a nodule, and to read its silence."""
        said = read_statements(lesion, self.model.lexicon)
        return replace(
            result,
            unsettled=frozenset({*said.stated, *said.left_open} & {*PRESENT_ONLY_CLASSES}),
            place=lesion.place,
            size_mm=lesion.size_mm,
            several=lesion.several,
        )


def label_reports(texts: Iterable[str], model: TextModel) -> list[LesionLabels]:
    """Label each report's main lesion."""
    return [main for (main,) in JapaneseLabeller(model).read(list(texts), main_only=True)]
