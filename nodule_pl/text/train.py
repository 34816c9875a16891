"""Training a text model from labelled and unlabelled reports."""

from dataclasses import replace
from math import ceil
from pathlib import Path

import pandas as pd
import torch

from nodule_pl.cohort.splits import in_stable_order
from nodule_pl.console import console
from nodule_pl.errors import InputError
from nodule_pl.labels import REPORT_LABELS
from nodule_pl.text.classifier import TextClassifier
from nodule_pl.text.han import HanSa
from nodule_pl.text.model import TextModel
from nodule_pl.text.pipeline import text_pipeline
from nodule_pl.text.sentences import split_sentences
from nodule_pl.text.settings import TextSettings
from nodule_pl.text.vocabulary import train_tokeniser, train_vectors
from nodule_pl.training.datamodule import CohortDataModule
from nodule_pl.training.fitting import Fitted, fit
from nodule_pl.training.metrics import best_thresholds
from nodule_pl.training.targets import Targets


def train_text_model(
    labelled: pd.DataFrame, corpus: pd.Series, settings: TextSettings, folder: Path, *, seed: int
) -> tuple[TextModel, Fitted]:
    """`corpus` trains the tokeniser and the vectors, and `labelled` the network."""
    train, val = _split(labelled, settings.validation_share)
    with console.status("Training the tokeniser and word vectors"):
        sentences = [sentence for text in corpus for sentence in split_sentences(text)]
        tokeniser = train_tokeniser(sentences, settings.vocabulary)
        vectors = train_vectors(sentences, tokeniser, settings.vocabulary, seed=seed)

    torch.manual_seed(seed)
    network = HanSa(vectors, len(REPORT_LABELS), settings.network)
    data = CohortDataModule(
        labelled,
        Targets.certain(train[REPORT_LABELS]),
        Targets.certain(val[REPORT_LABELS]),
        text_pipeline(tokeniser, token_dropout=settings.token_dropout),
        batch_size=settings.optimiser.batch_size,
        seed=seed,
    )
    fitted = fit(
        TextClassifier(network, REPORT_LABELS, settings.optimiser, seed=seed),
        data,
        {"max_epochs": settings.epochs, "accelerator": "cpu"},
        folder,
        description="Training the text model",
    )
    model = TextModel(tokeniser, network, settings.network, thresholds={})
    thresholds = best_thresholds(model.score(val["text"]), val[REPORT_LABELS])
    return replace(model, thresholds=thresholds), fitted


def _split(labelled: pd.DataFrame, validation_share: float) -> tuple[pd.DataFrame, pd.DataFrame]:
    patients = in_stable_order(labelled["patient_id"])
    count = ceil(validation_share * len(patients))
    if count >= len(patients):
        raise InputError(
            f"Only {len(patients)} patients have labelled reports that no nodule points to, too "
            "few to train on. Label more reports, or raise text.builtin_reports."
        )
    held_out = labelled["patient_id"].isin(patients[:count])
    return labelled[~held_out], labelled[held_out]
