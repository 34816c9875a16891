"""One of the paper's five systems, ready to read sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import torch

from nodule_pl.console import status
from nodule_pl.errors import InputError
from nodule_pl.text.attributes.classifier import RelationClassifier
from nodule_pl.text.attributes.features import instances, relation_pipeline
from nodule_pl.text.attributes.networks import RelationNetwork
from nodule_pl.text.attributes.parsing import Parsed, Parser
from nodule_pl.text.attributes.rules import relation_by_rule
from nodule_pl.text.attributes.sentences import RELATIONS, Mention, Sentence
from nodule_pl.text.attributes.settings import AttributeSettings, RelationNetworkSettings
from nodule_pl.text.attributes.vectors import WordVectors, load_vectors, train_vectors
from nodule_pl.text.attributes.vocabulary import Vocabulary
from nodule_pl.training.datamodule import CohortDataModule
from nodule_pl.training.fitting import fit
from nodule_pl.training.model_file import load_plain, save_plain
from nodule_pl.training.scoring import score_rows
from nodule_pl.training.targets import Targets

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
            _table(sentences, parsed, self.vocabulary, self.learned.vectors),
        )
        scores = score_rows(
            lambda batch: network(batch).exp().logit(),
            table,
            relation_pipeline(),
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
        saved, learned = load_plain(path), None
        if saved.get("kind") != "attributes":
            raise InputError(f"{path} is not a model for English. Name a train_attributes run.")
        if "weights" in saved:
            settings, vectors = (
                RelationNetworkSettings(**saved["settings"]),
                WordVectors.restore(saved["vectors"]),
            )
            learned = _untrained(saved["multi_head"], settings, vectors)
            learned.network.load_state_dict(saved["weights"])
        return cls(saved["name"], parser, Vocabulary(saved["terms"]), learned)


def train_detector(
    untrained: Detector,
    train: list[Sentence],
    val: list[Sentence],
    settings: AttributeSettings,
    folder: Path,
    *,
    seed: int,
) -> tuple[Detector, pd.DataFrame]:
    """Returns the detector with its network, and the history."""
    with status("Parsing sentences, and preparing word vectors"):
        parsed = untrained.parser.parse([sentence.text for sentence in train + val])
        if settings.vectors:
            vectors = load_vectors(settings.vectors)
        else:
            vectors = train_vectors(
                [sentence.words for sentence in parsed[: len(train)]],
                settings.dimensions,
                seed=seed,
            )
        table = _table(train + val, parsed, untrained.vocabulary, vectors)
    relations = pd.Series(
        [mention.relation for sentence in train + val for mention in sentence.mentions or ()]
    )
    truth = pd.DataFrame({name: relations == name for name in RELATIONS}, dtype=float)
    count = sum(len(sentence.mentions or ()) for sentence in train)

    torch.manual_seed(seed)
    learned = _untrained(untrained.name.startswith("multi_head"), settings.network, vectors)
    data = CohortDataModule(
        table.assign(patient_id=table.index),
        Targets.certain(truth[:count]),
        Targets.certain(truth[count:]),
        relation_pipeline(),
        batch_size=settings.optimiser.batch_size,
        seed=seed,
    )
    fitted = fit(
        RelationClassifier(learned.network, RELATIONS, settings.optimiser, seed=seed),
        data,
        {"max_epochs": settings.epochs},
        folder,
        description="Training the detector",
        patience=settings.patience,
    )
    return replace(untrained, learned=learned), fitted.history


def _untrained(
    multi_head: bool, settings: RelationNetworkSettings, vectors: WordVectors
) -> Learned:
    network = RelationNetwork(vectors.vectors.shape[1], settings, multi_head=multi_head)
    return Learned(multi_head, settings, vectors, network)


def _table(
    sentences: list[Sentence], parsed: list[Parsed], vocabulary: Vocabulary, vectors: WordVectors
) -> pd.DataFrame:
    return pd.DataFrame(
        row
        for sentence, words in zip(sentences, parsed, strict=True)
        if sentence.mentions
        for row in instances(sentence.text, words, sentence.mentions, vocabulary, vectors)
    )
