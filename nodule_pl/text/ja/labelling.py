"""Labelling whole reports, with the evidence in their own words."""

import re

import numpy as np
import pandas as pd

from nodule_pl.labels import EMPTY, FOUND, NO_NODULE, OTHER_LANGUAGE, REPORT_LABELS, ReportLabels
from nodule_pl.text.ja.model import NO_SENTENCE, TextModel
from nodule_pl.text.ja.reading.lesions import Lesion, find_lesions
from nodule_pl.text.ja.reading.lexicon import Lexicon
from nodule_pl.text.ja.sentences import split_sentences
from nodule_pl.text.ja.spans import sentence_spans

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


def label_reports(texts: pd.Series, model: TextModel) -> list[ReportLabels]:
    """Label each report's main lesion."""
    readings = [read_report(text, model.lexicon) for text in texts]
    labelled = model.label([lesions[0] if lesions else None for _, _, lesions in readings])
    confidences = np.maximum(labelled.scores, 1 - labelled.scores).round(3).tolist()
    results = []
    for text, (status, sentences, lesions), labels, sure, numbers in zip(
        texts,
        readings,
        labelled.labels.tolist(),
        confidences,
        labelled.evidence.tolist(),
        strict=True,
    ):
        spans = sentence_spans(text, sentences) if lesions else []
        evidence = {
            label: spans[number]
            for label, number in zip(REPORT_LABELS, numbers, strict=True)
            if number != NO_SENTENCE
        }
        about_nodule = [spans[number] for number in lesions[0].paragraph()] if lesions else []
        results.append(ReportLabels(status, labels, sure, evidence, about_nodule))
    return results
