"""Training a detector's word vectors and network, and scoring what it detects."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
import torch
from sklearn.metrics import precision_recall_fscore_support
from torch import Tensor

from nodule_pl.console import status
from nodule_pl.text.attributes.detector import Detector
from nodule_pl.text.attributes.features import PIPELINE
from nodule_pl.text.attributes.networks import RelationNetwork
from nodule_pl.text.attributes.sentences import RELATIONS, Sentence
from nodule_pl.text.attributes.settings import AttributeSettings
from nodule_pl.text.attributes.vectors import load_vectors, train_vectors
from nodule_pl.training.batches import Batch
from nodule_pl.training.datamodule import CohortDataModule
from nodule_pl.training.fitting import fit
from nodule_pl.training.module import MultiLabelClassifier
from nodule_pl.training.targets import Targets


class RelationClassifier(MultiLabelClassifier):
    def forward(self, batch: Batch) -> Tensor:
        return self.network(batch)

    def loss(self, logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
        """Cross-entropy, since a mention has exactly one relation."""
        return -(logits * targets * weights).sum(dim=1).mean()

    def validation_metrics(self, scores: pd.DataFrame, truth: pd.DataFrame) -> dict[str, float]:
        measured = relation_scores(list(scores.idxmax(axis=1)), list(truth.idxmax(axis=1)))
        return {"val/macro_f1": measured["scores"]["macro"]["F"]}


def relation_scores(predicted: list[str], truth: list[str]) -> dict[str, Any]:
    """Precision, recall and F for each relation, and their means, as `metrics.json` holds them."""
    *columns, counts = precision_recall_fscore_support(
        truth, predicted, labels=RELATIONS, zero_division=0
    )
    table = pd.DataFrame(dict(zip("PRF", columns, strict=True)), RELATIONS)
    table.loc["macro"] = table.mean()
    return {
        "scores": table.to_dict("index"),
        "mentions": dict(zip(RELATIONS, counts.tolist(), strict=True)),
    }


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
    sentences = train + val
    with status("Parsing sentences, and preparing word vectors"):
        parsed = untrained.parser.parse([sentence.text for sentence in sentences])
        if settings.vectors:
            vectors = load_vectors(settings.vectors)
        else:
            corpus = [sentence.words for sentence in parsed[: len(train)]]
            vectors = train_vectors(corpus, settings.dimensions, seed=seed)
        detector = replace(untrained, vectors=vectors)
        table = detector.mention_table(sentences, parsed)
    relations = pd.Series(relations_in(sentences))
    truth = pd.DataFrame({name: relations == name for name in RELATIONS}, dtype=float)
    count = len(relations_in(train))

    torch.manual_seed(seed)
    multi_head = detector.name.startswith("multi_head")
    network = RelationNetwork(vectors.dimensions, settings.network, multi_head=multi_head)
    data = CohortDataModule(
        table.assign(patient_id=table.index),
        Targets.certain(truth[:count]),
        Targets.certain(truth[count:]),
        PIPELINE,
        batch_size=settings.optimiser.batch_size,
        seed=seed,
    )
    fitted = fit(
        RelationClassifier(network, RELATIONS, settings.optimiser, seed=seed),
        data,
        {"max_epochs": settings.epochs},
        folder,
        description="Training the detector",
        patience=settings.patience,
    )
    return replace(detector, network=network), fitted.history


def relations_in(sentences: list[Sentence]) -> list[str]:
    return [str(mention.relation) for sentence in sentences for mention in sentence.mentions or ()]
