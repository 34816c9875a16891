"""A text model: a lexicon that finds the lesion, and a classifier, rules, or both that label it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nodule_pl.errors import InputError
from nodule_pl.labels.lung import EXCLUSIVE_LABELS, REPORT_LABELS
from nodule_pl.text.ja.classifiers.network import NetworkClassifier
from nodule_pl.text.ja.classifiers.svm import SvmClassifier
from nodule_pl.text.ja.reading.lesions import Lesion
from nodule_pl.text.ja.reading.lexicon import Lexicon
from nodule_pl.text.ja.reading.statements import Statements, read_statements
from nodule_pl.text.labeller import STATED_FROM
from nodule_pl.training.model_file import load_plain, save_plain

Classifier = NetworkClassifier | SvmClassifier
Scores = NDArray[np.float64]
NO_SENTENCE = -1
COLUMN = {label: place for place, label in enumerate(REPORT_LABELS)}
# On a label that the user has corrected, a network this sure overrules the rules.
SURE = 0.97


@dataclass(frozen=True)
class Labelled:
    """A row per lesion and a column per label. `evidence` is a stated label's sentence number."""

    scores: Scores
    evidence: NDArray[np.int64]

    @property
    def labels(self) -> NDArray[np.int64]:
        return (self.scores >= STATED_FROM).astype(np.int64)


@dataclass(frozen=True)
class TextModel:
    """`corrected` are the labels on which the user's own reports showed the rules to be wrong."""

    name: str
    lexicon: Lexicon
    classifier: Classifier | None
    corrected: tuple[str, ...] = ()

    def label(self, lesions: Sequence[Lesion | None]) -> Labelled:
        """`None` stands for a report with no lesion, which states nothing."""
        found = {row: lesion for row, lesion in enumerate(lesions) if lesion and lesion.clauses}
        scores = np.zeros((len(lesions), len(REPORT_LABELS)))
        evidence = np.full(scores.shape, NO_SENTENCE)
        if self.classifier and found:
            scores[list(found)] = self._classify(
                [[*lesion.paragraph().values()] for lesion in found.values()]
            )
        if self.name in ("rules", "hybrid"):
            for row, lesion in found.items():
                statements = read_statements(lesion, self.lexicon)
                scores[row] = self._with_rules(scores[row], statements)
                for label, mention in statements.stated.items():
                    evidence[row, COLUMN[label]] = mention.sentence
        _keep_one_of_each_kind(scores)
        stated = scores >= STATED_FROM
        self._add_evidence(evidence, stated & (evidence == NO_SENTENCE), found)
        return Labelled(scores, np.where(stated, evidence, NO_SENTENCE))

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
        self, evidence: NDArray[np.int64], wanted: NDArray[np.bool_], lesions: dict[int, Lesion]
    ) -> None:
        """A classifier's evidence is the sentence that scores highest when read alone."""
        paragraphs = {
            row: lesion.paragraph() for row, lesion in lesions.items() if wanted[row].any()
        }
        if not paragraphs:
            return
        alone = self._classify(
            [[text] for paragraph in paragraphs.values() for text in paragraph.values()]
        )
        ends = np.cumsum([len(paragraph) for paragraph in paragraphs.values()])
        for (row, paragraph), scores in zip(
            paragraphs.items(), np.split(alone, ends[:-1]), strict=True
        ):
            evidence[row, wanted[row]] = np.array([*paragraph])[scores.argmax(axis=0)][wanted[row]]

    def save(self, path: Path) -> None:
        classifier = self.classifier.contents() if self.classifier else None
        contents = {
            "name": self.name,
            "lexicon": self.lexicon.entries,
            "classifier": classifier,
            "corrected": self.corrected,
        }
        save_plain(path, {"kind": "text", **contents})

    @classmethod
    def load(cls, path: Path) -> Self:
        saved = load_plain(path)
        if saved.get("kind") != "text":
            raise InputError(
                f"{path} is not a model for Japanese. Name another, or set data.language."
            )
        return cls(
            saved["name"],
            Lexicon(saved["lexicon"]),
            _restore(saved["classifier"]),
            saved["corrected"],
        )


def _restore(saved: dict[str, Any] | None) -> Classifier | None:
    if saved is None:
        return None
    return (
        SvmClassifier.restore(saved) if saved["name"] == "svm" else NetworkClassifier.restore(saved)
    )


def _keep_one_of_each_kind(scores: Scores) -> None:
    for labels in EXCLUSIVE_LABELS:
        places = [COLUMN[label] for label in labels]
        rivals = scores[:, places]
        beaten = np.arange(len(places)) != rivals.argmax(axis=1, keepdims=True)
        scores[:, places] = np.where(beaten, rivals.clip(max=STATED_FROM - 0.01), rivals)
