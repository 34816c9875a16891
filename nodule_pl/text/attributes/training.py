"""Training a detector's word vectors and network."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import torch
from monai.transforms import Compose

from nodule_pl.console import status
from nodule_pl.text.attributes.classifier import RelationClassifier
from nodule_pl.text.attributes.detector import Detector, mention_table, new_network
from nodule_pl.text.attributes.features import SCORING
from nodule_pl.text.attributes.sentences import RELATIONS, Sentence
from nodule_pl.text.attributes.settings import AttributeSettings
from nodule_pl.text.attributes.vectors import load_vectors, train_vectors
from nodule_pl.training.batches import Pipeline
from nodule_pl.training.datamodule import CohortDataModule
from nodule_pl.training.fitting import fit
from nodule_pl.training.targets import Targets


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
        table = mention_table(train + val, parsed, untrained.vocabulary, vectors)
    relations = pd.Series(
        [mention.relation for sentence in train + val for mention in sentence.mentions or ()]
    )
    truth = pd.DataFrame({name: relations == name for name in RELATIONS}, dtype=float)
    count = sum(len(sentence.mentions or ()) for sentence in train)

    torch.manual_seed(seed)
    learned = new_network(untrained.name.startswith("multi_head"), settings.network, vectors)
    data = CohortDataModule(
        table.assign(patient_id=table.index),
        Targets.certain(truth[:count]),
        Targets.certain(truth[count:]),
        Pipeline(**vars(SCORING), training=Compose()),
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
