"""One of the paper's five systems, ready to read sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from nodule_pl.errors import InputError
from nodule_pl.text.attributes.features import SCORING, instances
from nodule_pl.text.attributes.networks import RelationNetwork
from nodule_pl.text.attributes.parsing import Parsed, Parser
from nodule_pl.text.attributes.rules import relation_by_rule
from nodule_pl.text.attributes.sentences import RELATIONS, Mention, Sentence
from nodule_pl.text.attributes.settings import RelationNetworkSettings
from nodule_pl.text.attributes.vectors import WordVectors
from nodule_pl.text.attributes.vocabulary import Vocabulary
from nodule_pl.training.model_file import load_plain, save_plain
from nodule_pl.training.scoring import score_rows

BATCH_SIZE = 128


@dataclass(frozen=True)
class Detection:
    """`mention` has its relation. A rule's `confidence` is 1."""

    mention: Mention
    confidence: float
    by_rule: bool


@dataclass(frozen=True)
class Learned:
    multi_head: bool
    settings: RelationNetworkSettings
    vectors: WordVectors
    network: RelationNetwork


@dataclass(frozen=True)
class Detector:
    name: str
    parser: Parser
    vocabulary: Vocabulary
    learned: Learned | None

    def detect(
        self, sentences: Sequence[Sentence], finder: Vocabulary | None = None
    ) -> list[list[Detection]]:
        """For a sentence with no mentions given, `finder` or else the vocabulary finds them."""
        parsed = self.parser.parse([sentence.text for sentence in sentences])
        found = [
            sentence
            if sentence.mentions is not None
            else replace(sentence, mentions=(finder or self.vocabulary).find(words))
            for sentence, words in zip(sentences, parsed, strict=True)
        ]
        probabilities = iter(self._probabilities(found, parsed))
        return [
            [
                self._decide(sentence.text, mention, next(probabilities))
                for mention in sentence.mentions or ()
            ]
            for sentence in found
        ]

    def _probabilities(self, sentences: list[Sentence], parsed: list[Parsed]) -> Any:
        if self.learned is None:
            return [
                np.eye(len(RELATIONS))[0] for sentence in sentences for _ in sentence.mentions or ()
            ]
        network, table = (
            self.learned.network.eval(),
            mention_table(sentences, parsed, self.vocabulary, self.learned.vectors),
        )
        scores = score_rows(
            lambda batch: network(batch).exp().logit(),
            table,
            SCORING,
            RELATIONS,
            batch_size=BATCH_SIZE,
        )
        return scores.to_numpy()

    def _decide(self, text: str, mention: Mention, probabilities: Any) -> Detection:
        if self.name.endswith("rules") and (relation := relation_by_rule(text, mention)):
            return Detection(replace(mention, relation=relation), 1.0, by_rule=True)
        relation = RELATIONS[probabilities.argmax()]
        return Detection(
            replace(mention, relation=relation), float(probabilities.max()), by_rule=False
        )

    def save(self, path: Path) -> None:
        save_plain(path, self.contents())

    def contents(self) -> dict[str, Any]:
        contents: dict[str, Any] = {
            "kind": "attributes",
            "name": self.name,
            "terms": self.vocabulary.terms,
        }
        if learned := self.learned:
            contents |= {
                "multi_head": learned.multi_head,
                "settings": learned.settings.model_dump(),
                "vectors": learned.vectors.contents(),
                "weights": learned.network.state_dict(),
            }
        return contents

    @classmethod
    def load(cls, path: Path, parser: Parser) -> Self:
        if (saved := load_plain(path)).get("kind") != "attributes":
            raise InputError(f"{path} is not a model for English. Name a train_attributes run.")
        return cls.restore(saved, parser)

    @classmethod
    def restore(cls, saved: dict[str, Any], parser: Parser) -> Self:
        learned = None
        if "weights" in saved:
            settings, vectors = (
                RelationNetworkSettings(**saved["settings"]),
                WordVectors.restore(saved["vectors"]),
            )
            learned = new_network(saved["multi_head"], settings, vectors)
            learned.network.load_state_dict(saved["weights"])
        return cls(saved["name"], parser, Vocabulary(saved["terms"]), learned)


def new_network(
    multi_head: bool, settings: RelationNetworkSettings, vectors: WordVectors
) -> Learned:
    network = RelationNetwork(vectors.vectors.shape[1], settings, multi_head=multi_head)
    return Learned(multi_head, settings, vectors, network)


def mention_table(
    sentences: list[Sentence], parsed: list[Parsed], vocabulary: Vocabulary, vectors: WordVectors
) -> pd.DataFrame:
    return pd.DataFrame(
        row
        for sentence, words in zip(sentences, parsed, strict=True)
        if sentence.mentions
        for row in instances(sentence.text, words, sentence.mentions, vocabulary, vectors)
    )
