"""Reading a user's own labels: by their label set's words, and by a network that they taught."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import pandas as pd

from nodule_pl.labels.label_set import LabelSet
from nodule_pl.text.labeller import FOUND, STATED_FROM, Labeller, Lesion, Span
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.reading.grammar import Grammar, Stance
from nodule_pl.text.reading.lexicon import Language
from nodule_pl.text.reading.report import split_report

if TYPE_CHECKING:  # Words alone need no torch.
    from nodule_pl.text.classifiers.network import NetworkClassifier

OWN_MODEL_FILE = "own_labels_model.pt"
# The scores of a label that words state, that they leave open, and that nothing speaks of.
STATED, LEFT_OPEN, UNSAID = 0.9, 0.3, 0.01


@dataclass(frozen=True)
class OwnLabeller:
    """Adds the label set's own labels to the lesions that `lung` finds.

    With no `lung`, a whole report is about one lesion. Where words speak of a class, they decide.
    """

    label_set: LabelSet
    grammar: Grammar
    lung: Labeller | None
    network: "NetworkClassifier | None" = None

    @property
    def labels(self) -> list[str]:
        return self.label_set.labels_as_read

    @property
    def is_rules_alone(self) -> bool:
        return self.network is None and (self.lung is None or self.lung.is_rules_alone)

    def read(self, texts: Sequence[str]) -> list[list[Lesion]]:
        reports = self._lesions(texts)
        pairs = [(text, each) for text, found in zip(texts, reports, strict=True) for each in found]
        learned = pd.DataFrame(UNSAID, range(len(pairs)), self.label_set.own_labels)
        if self.network and pairs:
            paragraphs = pd.Series([self._sentences(*pair) for pair in pairs])
            learned.update(self.network.score(paragraphs))
        added = iter(
            self._with_own(text, lesion, scores)
            for (text, lesion), scores in zip(pairs, learned.to_dict("records"), strict=True)
        )
        return [[next(added) for _ in found] for found in reports]

    def paragraphs(self, texts: Sequence[str]) -> list[list[str]]:
        """The sentences about each main lesion, as the network reads them."""
        reports = self._lesions(texts)
        return [self._sentences(text, found[0]) for text, found in zip(texts, reports, strict=True)]

    def save(self, folder: Path) -> None:
        from nodule_pl.training.model_file import save_plain

        if self.lung:
            self.lung.save(folder)
        contents = {
            "kind": "own labels",
            "label_set": self.label_set.model_dump(),
            "network": self.network and self.network.contents(),
        }
        save_plain(folder / OWN_MODEL_FILE, contents)

    @classmethod
    def load(cls, path: Path, language: Language) -> Self:
        from nodule_pl.text.classifiers.network import NetworkClassifier
        from nodule_pl.training.model_file import load_plain

        saved = load_plain(path)
        network = saved["network"] and NetworkClassifier.restore(saved["network"])
        return cls(LabelSet(**saved["label_set"]), grammar_of(language), None, network)

    def _lesions(self, texts: Sequence[str]) -> list[list[Lesion]]:
        if self.lung:
            return self.lung.read(texts)
        reports = (split_report(text, self.grammar) for text in texts)
        return [[Lesion(report.status, [], [], {}, report.spans)] for report in reports]

    def _sentences(self, text: str, lesion: Lesion) -> list[str]:
        parts = (split_report(text[slice(*span)], self.grammar) for span in lesion.about_nodule)
        return ["、".join(part.sentences) for part in parts]

    def _with_own(self, text: str, lesion: Lesion, scores: dict[str, float]) -> Lesion:
        if lesion.status != FOUND:
            scores = dict.fromkeys(scores, 0.0)
        evidence, unsettled = dict(lesion.evidence), {*lesion.unsettled}
        sentences = dict(zip(lesion.about_nodule, self._sentences(text, lesion), strict=True))
        for name, finding in self.label_set.classes.items():
            if not (said := dict(self._stances(sentences, name))):
                continue
            affirming, denying = str(finding.affirmed_by), list(finding.denied_by[:1])
            unstated = LEFT_OPEN if Stance.OPEN in said else UNSAID
            scores |= dict.fromkeys([affirming, *denying], unstated)
            for stance, labels in ((Stance.AFFIRMED, [affirming]), (Stance.DENIED, denying)):
                for label in labels if stance in said else []:
                    scores[label], evidence[label] = STATED, said[stance]
            unsettled.add(name)
        own = [scores[label] for label in self.label_set.own_labels]
        return replace(
            lesion,
            labels=[*lesion.labels, *(int(score >= STATED_FROM) for score in own)],
            confidences=[*lesion.confidences, *(round(max(score, 1 - score), 3) for score in own)],
            evidence=evidence,
            unsettled=frozenset(unsettled),
        )

    def _stances(self, sentences: dict[Span, str], name: str) -> Iterator[tuple[Stance, Span]]:
        for span, sentence in sentences.items() if name in self._words else ():
            for word in self._words[name].finditer(sentence):
                stance = self.grammar.stance(sentence, word)
                if word["denying"]:  # To deny the denial does not affirm the class.
                    stance = Stance.DENIED if stance is Stance.AFFIRMED else Stance.OPEN
                yield stance, span

    @cached_property
    def _words(self) -> dict[str, re.Pattern[str]]:
        """The words of each class that has any. A denying word may hold an affirming one."""

        def either(words: Sequence[str]) -> str:
            longest_first = sorted(map(self.grammar.normalise, words), key=len, reverse=True)
            return "|".join(map(re.escape, longest_first)) or "(?!)"

        return {
            name: re.compile(
                rf"(?:(?<![a-z])|(?<=\bnon))(?:(?P<denying>{either(finding.denying_words)})"
                rf"|{either(finding.words)})(?:e?s)?(?![a-z])"
            )
            for name, finding in self.label_set.classes.items()
            if finding.words or finding.denying_words
        }
