"""Reading a user's own labels: by their label set's words, and by a network that they taught."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import pandas as pd

from nodule_pl.labels.label_set import ImageClass, LabelSet
from nodule_pl.text.ja.classifiers.network import NetworkClassifier
from nodule_pl.text.ja.normalise import normalise
from nodule_pl.text.ja.reading.lexicon import Lexicon
from nodule_pl.text.ja.reading.scope import Stance, stance_on_thing
from nodule_pl.text.ja.sentences import split_sentences
from nodule_pl.text.ja.spans import sentence_spans
from nodule_pl.text.labeller import EMPTY, FOUND, STATED_FROM, Labeller, LesionLabels, Span
from nodule_pl.training.model_file import load_plain, save_plain

OWN_MODEL_FILE = "own_labels_model.pt"
# The scores of a label that words state, that they leave open, and that nothing speaks of.
STATED, LEFT_OPEN, UNSAID = 0.9, 0.3, 0.01
ENGLISH_SENTENCE = re.compile(r"\S(?:[^.;!?\n]|\.(?=\d))*")
# In English, what stands in the same clause decides.
CLAUSE_BREAK = re.compile(r"\b(?:but|however|although|though|except|with|which|there)\b")
DENIAL_BEFORE = re.compile(r"\b(?:no|not|without|absence of|free of|negative for|neither|non)\b")
DENIAL_AFTER = re.compile(r"[^、]*\b(?:absent|not (?:seen|present|identified|evident)|resolved)\b")
NEGATING_PREFIX = re.compile(r"[非無]$")
DOUBT = re.compile(r"\b(?:possibl[ey]|may|might|questionable|equivocal|excluded|ruled? out)\b")


@dataclass(frozen=True)
class OwnLabeller:
    """Adds the label set's own labels to the lesions that `lung` finds.

    With no `lung`, a whole report is about one lesion. Where words speak of a class, they decide.
    """

    label_set: LabelSet
    language: str
    lung: Labeller | None
    network: NetworkClassifier | None = None

    @property
    def labels(self) -> list[str]:
        return [*self.label_set.lung_labels, *self.label_set.own_labels]

    def read(self, texts: Sequence[str], *, main_only: bool = False) -> list[list[LesionLabels]]:
        reports = self._lesions(texts, main_only)
        pairs = [(text, one) for text, found in zip(texts, reports, strict=True) for one in found]
        learned = pd.DataFrame(UNSAID, range(len(pairs)), self.label_set.own_labels)
        if self.network and pairs:
            learned.update(self.network.score(pd.Series([_sentences(*pair) for pair in pairs])))
        added = iter(
            self._with_own(text, lesion, scores)
            for (text, lesion), scores in zip(pairs, learned.to_dict("records"), strict=True)
        )
        return [[next(added) for _ in found] for found in reports]

    def paragraphs(self, texts: Sequence[str]) -> list[list[str]]:
        """The sentences about each main lesion, as the network reads them."""
        reports = self._lesions(texts, main_only=True)
        return [_sentences(text, found[0]) for text, found in zip(texts, reports, strict=True)]

    def save(self, folder: Path) -> None:
        if self.lung:
            self.lung.save(folder)
        contents = {
            "kind": "own labels",
            "label_set": self.label_set.model_dump(),
            "network": self.network and self.network.contents(),
        }
        save_plain(folder / OWN_MODEL_FILE, contents)

    @classmethod
    def load(cls, path: Path, language: str) -> Self:
        saved = load_plain(path)
        network = saved["network"] and NetworkClassifier.restore(saved["network"])
        return cls(LabelSet(**saved["label_set"]), language, None, network)

    def _lesions(self, texts: Sequence[str], main_only: bool) -> list[list[LesionLabels]]:
        if self.lung:
            return self.lung.read(texts, main_only=main_only)
        spans = map(self._sentence_spans, texts)
        return [[LesionLabels(FOUND if found else EMPTY, [], [], {}, found)] for found in spans]

    def _sentence_spans(self, text: str) -> list[Span]:
        if self.language == "en":
            return [
                sentence.span()
                for sentence in ENGLISH_SENTENCE.finditer(text)
                if sentence[0] != "."
            ]
        return sentence_spans(text, split_sentences(text))

    def _with_own(self, text: str, lesion: LesionLabels, scores: dict[str, float]) -> LesionLabels:
        if lesion.status != FOUND:
            scores = dict.fromkeys(scores, 0.0)
        evidence, unsettled = dict(lesion.evidence), {*lesion.unsettled}
        for name, finding in self.label_set.classes.items():
            if not (said := dict(self._stances(text, lesion, finding))):
                continue
            affirming, denying = str(finding.affirmed_by), list(finding.denied_by[:1])
            scores |= dict.fromkeys(
                [affirming, *denying], LEFT_OPEN if Stance.OPEN in said else UNSAID
            )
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

    def _stances(
        self, text: str, lesion: LesionLabels, finding: ImageClass
    ) -> Iterator[tuple[Stance, Span]]:
        if not (finding.words or finding.denying_words):
            return
        denying = {*map(normalise, finding.denying_words)}
        # The longest first, since a denying word may hold an affirming one.
        words = sorted({*map(normalise, finding.words), *denying}, key=len, reverse=True)
        pattern = rf"(?<![a-z])({'|'.join(map(re.escape, words))})(?:e?s)?(?![a-z])"
        for span in lesion.about_nodule:
            sentence = normalise(text[slice(*span)]).replace(
                "\n", " " if self.language == "en" else ""
            )
            for word in re.finditer(pattern, sentence):
                stance = self._stance(sentence, word)
                if word[1] in denying:  # To deny the denial does not affirm the class.
                    stance = Stance.DENIED if stance is Stance.AFFIRMED else Stance.OPEN
                yield stance, span

    def _stance(self, sentence: str, word: re.Match[str]) -> Stance:
        if NEGATING_PREFIX.search(sentence, 0, word.start()) or sentence.startswith(
            "-free", word.end()
        ):
            return Stance.DENIED
        if self.language != "en":
            return stance_on_thing(sentence, word.end(), self._lexicon)
        before = CLAUSE_BREAK.split(sentence[: word.start()])[-1]
        after = CLAUSE_BREAK.split(sentence[word.end() :])[0]
        if DOUBT.search(f"{before} {after}"):
            return Stance.OPEN
        denied = DENIAL_BEFORE.search(before) or DENIAL_AFTER.match(after)
        return Stance.DENIED if denied else Stance.AFFIRMED

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon()


def _sentences(text: str, lesion: LesionLabels) -> list[str]:
    return [normalise(text[slice(*span)]) for span in lesion.about_nodule]
