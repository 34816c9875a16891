"""One of the paper's five systems, ready to read sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from torch import Tensor

from nodule_pl.errors import InputError
from nodule_pl.text.attributes.features import PIPELINE, instances
from nodule_pl.text.attributes.networks import RelationNetwork
from nodule_pl.text.attributes.parsing import Parsed, Parser
from nodule_pl.text.attributes.rules import relation_by_rule
from nodule_pl.text.attributes.sentences import RELATIONS, Mention, Sentence
from nodule_pl.text.attributes.settings import RelationNetworkSettings
from nodule_pl.text.attributes.vectors import WordVectors
from nodule_pl.text.attributes.vocabulary import Vocabulary
from nodule_pl.training.batches import Batch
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
class Detector:
    """The rules alone have no `vectors` and no `network`."""

    name: str
    parser: Parser
    vocabulary: Vocabulary
    vectors: WordVectors | None = None
    network: RelationNetwork | None = None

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

    def mention_table(self, sentences: list[Sentence], parsed: list[Parsed]) -> pd.DataFrame:
        assert self.vectors is not None
        return pd.DataFrame(
            row
            for sentence, words in zip(sentences, parsed, strict=True)
            for row in instances(sentence, words, self.vocabulary, self.vectors)
        )

    def _probabilities(self, sentences: list[Sentence], parsed: list[Parsed]) -> Any:
        if self.network is None:
            return repeat(np.eye(len(RELATIONS))[0])
        network, table = self.network.eval(), self.mention_table(sentences, parsed)

        def logits(batch: Batch) -> Tensor:
            return network(batch).exp().logit()

        return score_rows(logits, table, PIPELINE, RELATIONS, batch_size=BATCH_SIZE).to_numpy()

    def _decide(self, text: str, mention: Mention, probabilities: Any) -> Detection:
        if self.name.endswith("rules") and (relation := relation_by_rule(text, mention)):
            return Detection(replace(mention, relation=relation), 1.0, by_rule=True)
        relation, confidence = RELATIONS[probabilities.argmax()], float(probabilities.max())
        return Detection(replace(mention, relation=relation), confidence, by_rule=False)

    def save(self, path: Path) -> None:
        save_plain(path, self.contents())

    def contents(self) -> dict[str, Any]:
        contents = {"kind": "attributes", "name": self.name, "terms": self.vocabulary.terms}
        if self.network is None or self.vectors is None:
            return contents
        return contents | {
            "multi_head": self.network.multi_head,
            "settings": self.network.settings.model_dump(),
            "vectors": self.vectors.contents(),
            "weights": self.network.state_dict(),
        }

    @classmethod
    def load(cls, path: Path, parser: Parser) -> Self:
        if (saved := load_plain(path)).get("kind") != "attributes":
            raise InputError(f"{path} is not a model for English. Name a train_attributes run.")
        return cls.restore(saved, parser)

    @classmethod
    def restore(cls, saved: dict[str, Any], parser: Parser) -> Self:
        detector = cls(saved["name"], parser, Vocabulary(saved["terms"]))
        if "weights" not in saved:
            return detector
        settings = RelationNetworkSettings(**saved["settings"])
        vectors = WordVectors.restore(saved["vectors"])
        network = RelationNetwork(vectors.dimensions, settings, multi_head=saved["multi_head"])
        network.load_state_dict(saved["weights"])
        return replace(detector, vectors=vectors, network=network)
