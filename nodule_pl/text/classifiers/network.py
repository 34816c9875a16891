"""The CNN, HAN or HAN+SA, with its tokeniser and a threshold per label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

import pandas as pd
import torch
from sentencepiece import SentencePieceProcessor
from torch import Tensor, nn

from nodule_pl.console import status
from nodule_pl.labels.f1 import f1_scores
from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.text.classifiers.cnn import TextCnn
from nodule_pl.text.classifiers.han import Han
from nodule_pl.text.classifiers.pipeline import text_pipeline
from nodule_pl.text.classifiers.vocabulary import train_tokeniser, train_vectors
from nodule_pl.text.settings import NetworkSettings, TextSettings
from nodule_pl.training.batches import Batch
from nodule_pl.training.datamodule import CohortDataModule
from nodule_pl.training.fitting import fit
from nodule_pl.training.metrics import best_thresholds
from nodule_pl.training.model_file import save_plain
from nodule_pl.training.module import MultiLabelClassifier
from nodule_pl.training.scoring import score_rows
from nodule_pl.training.targets import Targets

BATCH_SIZE = 256
# A batch is padded to its longest paragraph, so those with more characters than this go alone.
LONG_PARAGRAPH = 1000


class TextClassifier(MultiLabelClassifier):
    """The loss chooses the epoch, since F1 on a small val set soon stops telling epochs apart."""

    def forward(self, batch: Batch) -> Tensor:
        return _logits(self.network, batch)

    def validation_metrics(self, scores: pd.DataFrame, truth: pd.DataFrame) -> dict[str, float]:
        return {"val/macro_f1": float(f1_scores(scores >= 0.5, truth).mean())}


@dataclass(frozen=True)
class NetworkClassifier:
    name: str
    settings: NetworkSettings
    tokeniser: SentencePieceProcessor
    network: nn.Module
    thresholds: dict[str, float]

    def score(self, paragraphs: pd.Series) -> pd.DataFrame:
        """Scores for lists of sentences, stretched so that each label's threshold lies at 0.5."""
        sizes = paragraphs.map(lambda sentences: sum(map(len, sentences)))
        table = paragraphs.to_frame("sentences").assign(is_long=sizes > LONG_PARAGRAPH)
        table = table.iloc[sizes.argsort(kind="stable")]
        logits, pipeline = partial(_logits, self.network.eval()), text_pipeline(self.tokeniser)
        parts = [
            score_rows(logits, table[rows], pipeline, [*self.thresholds], batch_size=batch_size)
            for rows, batch_size in [(~table["is_long"], BATCH_SIZE), (table["is_long"], 1)]
        ]
        scores, cut = pd.concat(parts).loc[paragraphs.index], pd.Series(self.thresholds)
        return (scores / cut / 2).where(scores < cut, 1 - (1 - scores) / (1 - cut) / 2)

    def contents(self) -> dict[str, Any]:
        tokeniser = bytearray(self.tokeniser.serialized_model_proto())
        return {
            "name": self.name,
            "settings": self.settings.model_dump(),
            "tokeniser": torch.frombuffer(tokeniser, dtype=torch.uint8),
            "weights": self.network.state_dict(),
            "thresholds": self.thresholds,
        }

    def save(self, path: Path) -> None:
        save_plain(path, self.contents())

    @classmethod
    def restore(cls, saved: dict[str, Any]) -> Self:
        settings = NetworkSettings(**saved["settings"])
        vectors = saved["weights"]["embedding.weight"].clone()
        network = _build(saved["name"], vectors, settings, len(saved["thresholds"]))
        network.load_state_dict(saved["weights"])
        tokeniser = SentencePieceProcessor(model_proto=saved["tokeniser"].numpy().tobytes())
        return cls(saved["name"], settings, tokeniser, network, saved["thresholds"])


def train_network(
    name: str,
    train: pd.DataFrame,
    val: pd.DataFrame,
    corpus: Sequence[str],
    settings: TextSettings,
    folder: Path,
    *,
    seed: int,
    labels: list[str] = REPORT_LABELS,
) -> tuple[NetworkClassifier, pd.DataFrame]:
    """Returns the classifier and its history. The sentences of `corpus` give the vocabulary."""
    own: NetworkSettings = getattr(settings, name)
    with status("Training the tokeniser and word vectors"):
        tokeniser = train_tokeniser(corpus, settings.vocabulary)
        vectors = torch.zeros(len(tokeniser), settings.vocabulary.dimensions)
        if own.vectors != "random":
            vectors = train_vectors(corpus, tokeniser, settings.vocabulary, seed=seed)

    torch.manual_seed(seed)
    network = _build(name, vectors, own, len(labels))
    table = pd.concat([train, val], ignore_index=True)
    data = CohortDataModule(
        table,
        Targets.certain(table[labels][: len(train)]),
        Targets.certain(table[labels][len(train) :]),
        text_pipeline(tokeniser, token_noise=own.token_noise),
        batch_size=own.optimiser.batch_size,
        seed=seed,
    )
    module = TextClassifier(network, labels, own.optimiser, seed=seed)
    options = {"max_epochs": own.epochs}
    fitted = fit(module, data, options, folder, description="Training the text model")
    uncut = NetworkClassifier(name, own, tokeniser, network, dict.fromkeys(labels, 0.5))
    thresholds = best_thresholds(uncut.score(val["sentences"]), val[labels])
    return replace(uncut, thresholds=thresholds), fitted.history


def _logits(network: nn.Module, batch: Batch) -> Tensor:
    return network(batch["tokens"], batch["sentence_counts"])


def _build(name: str, vectors: Tensor, settings: NetworkSettings, labels: int) -> nn.Module:
    if name == "cnn":
        return TextCnn(vectors, labels, settings)
    return Han(vectors, labels, settings, selective=name == "han_sa")
