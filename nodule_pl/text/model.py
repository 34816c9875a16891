"""A text model: rules that find the lesions, and rules, a classifier, or both that label them.

Whatever needs torch is imported where it is used, so that the rules alone start in a second.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nodule_pl.errors import InputError
from nodule_pl.labels.lung import EXCLUSIVE_LABELS, REPORT_LABELS
from nodule_pl.text.attributes.parsing import Parser
from nodule_pl.text.labeller import STATED_FROM
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import Grammar
from nodule_pl.text.reading.lexicon import Language
from nodule_pl.text.reading.report import Report
from nodule_pl.text.reading.statements import Statements, read_statements

if TYPE_CHECKING:
    from nodule_pl.text.attributes.detector import Detector
    from nodule_pl.text.classifiers.network import NetworkClassifier
    from nodule_pl.text.classifiers.svm import SvmClassifier

Classifier: TypeAlias = "NetworkClassifier | SvmClassifier"
Scores = NDArray[np.float64]
COLUMN = {label: place for place, label in enumerate(REPORT_LABELS)}
RULES_DECIDE = ("rules", "hybrid", "detector")
# On a label where it has beaten the rules, a network this sure overrules them.
SURE = 0.97


@dataclass(frozen=True)
class Labelled:
    """One lesion's score for each label. `evidence` gives a stated label's sentence number."""

    scores: list[float]
    evidence: dict[str, int]
    said: Statements

    @property
    def labels(self) -> list[int]:
        return [int(score >= STATED_FROM) for score in self.scores]


@dataclass(frozen=True)
class TextModel:
    """`corrected` are the labels on which a hybrid's network may overrule the rules."""

    name: str
    grammar: Grammar
    classifier: "Classifier | None" = None
    corrected: tuple[str, ...] = ()
    detector: "Detector | None" = None

    def label(self, pairs: Sequence[tuple[Report, Description]]) -> list[Labelled]:
        lesions = [lesion for _, lesion in pairs]
        said = [read_statements(lesion, self.grammar) for lesion in lesions]
        if self.detector:
            from nodule_pl.text.detecting import judged

            said = judged(self.detector, [*pairs], said, self.grammar)
        scores = np.zeros((len(lesions), len(REPORT_LABELS)))
        if self.classifier and lesions:
            scores[:] = self._classify([[*lesion.paragraph().values()] for lesion in lesions])
        evidence: list[dict[str, int]] = [{} for _ in lesions]
        for row, statements in enumerate(said if self.name in RULES_DECIDE else []):
            scores[row] = self._with_rules(scores[row], statements)
            evidence[row] = {
                label: mention.sentence for label, mention in statements.stated.items()
            }
        _keep_one_of_each_kind(scores)
        stated = [
            [REPORT_LABELS[at] for at in np.flatnonzero(row >= STATED_FROM)] for row in scores
        ]
        self._add_evidence(evidence, stated, lesions)
        return [
            Labelled(row.tolist(), {label: numbers[label] for label in labels}, statements)
            for row, numbers, labels, statements in zip(scores, evidence, stated, said, strict=True)
        ]

    def _with_rules(self, learned: Scores, statements: Statements) -> Scores:
        """The rules decide. A network that disagrees with them makes them less sure."""
        stated = np.array([label in statements.stated for label in REPORT_LABELS])
        if self.classifier is None:
            learned = stated.astype(float)
        # Of a finding whose words the rules did not see, even a sure network raises less doubt.
        scores = learned * [
            0.45 if label in statements.discussed else 0.3 for label in REPORT_LABELS
        ]
        for label in statements.left_open:
            scores[COLUMN[label]] = max(scores[COLUMN[label]], 0.25)
        for label, mention in statements.stated.items():
            base = 0.55 if mention.tentative else 0.65
            scores[COLUMN[label]] = base + 0.34 * learned[COLUMN[label]]
        for place in map(COLUMN.__getitem__, self.corrected):
            if abs(learned[place] - stated[place]) >= SURE:
                scores[place] = 0.4 if stated[place] else 0.6
        return scores

    def _classify(self, paragraphs: list[list[str]]) -> Scores:
        assert self.classifier is not None
        return np.asarray(self.classifier.score(pd.Series(paragraphs, dtype=object)))

    def _add_evidence(
        self, evidence: list[dict[str, int]], stated: list[list[str]], lesions: list[Description]
    ) -> None:
        """A classifier's evidence is the sentence that scores highest when read alone."""
        paragraphs = {
            row: lesion.paragraph()
            for row, lesion in enumerate(lesions)
            if {*stated[row]} - {*evidence[row]}
        }
        if not paragraphs:
            return
        sentences = [[text] for paragraph in paragraphs.values() for text in paragraph.values()]
        ends = np.cumsum([len(paragraph) for paragraph in paragraphs.values()])
        alone = np.split(self._classify(sentences), ends[:-1])
        for (row, paragraph), scores in zip(paragraphs.items(), alone, strict=True):
            best = np.array([*paragraph])[scores.argmax(axis=0)].tolist()
            evidence[row] = dict(zip(REPORT_LABELS, best, strict=True)) | evidence[row]

    def save(self, path: Path) -> None:
        from nodule_pl.training.model_file import save_plain

        lexicon = self.grammar.lexicon
        contents = {
            "kind": "text",
            "name": self.name,
            "classifier": self.classifier.contents() if self.classifier else None,
            "corrected": self.corrected,
        }
        if self.detector:
            contents = self.detector.contents()  # So that task=attributes reads it too.
        words = {"language": lexicon.language, "lexicon": lexicon.terms_and_changes()}
        save_plain(path, contents | words)

    @classmethod
    def load(cls, path: Path, language: Language, parser: str = "") -> Self:
        from nodule_pl.text.attributes.detector import Detector
        from nodule_pl.training.model_file import load_plain

        saved = load_plain(path)
        # Up to format 3, a text model was for Japanese, and a detector for English.
        implied = {"text": "ja", "attributes": "en"}.get(saved.get("kind", ""))
        if saved.get("language", implied) != language:
            raise InputError(
                f"{path} is not a text model for data.language={language}. "
                "Name another, or set data.language."
            )
        grammar = grammar_of(language, saved.get("lexicon"))
        if saved["kind"] == "attributes":
            return cls("detector", grammar, detector=Detector.restore(saved, Parser(parser)))
        return cls(saved["name"], grammar, _restore(saved["classifier"]), saved["corrected"])


def _restore(saved: dict[str, Any] | None) -> "Classifier | None":
    from nodule_pl.text.classifiers.network import NetworkClassifier
    from nodule_pl.text.classifiers.svm import SvmClassifier

    if saved is None:
        return None
    kind = SvmClassifier if saved["name"] == "svm" else NetworkClassifier
    return kind.restore(saved)


def _keep_one_of_each_kind(scores: Scores) -> None:
    for labels in EXCLUSIVE_LABELS:
        places = [COLUMN[label] for label in labels]
        rivals = scores[:, places]
        beaten = np.arange(len(places)) != rivals.argmax(axis=1, keepdims=True)
        scores[:, places] = np.where(beaten, rivals.clip(max=STATED_FROM - 0.01), rivals)
