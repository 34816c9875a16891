"""A trained text model: the tokeniser, the network and a threshold per label."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import pandas as pd
import torch
from sentencepiece import SentencePieceProcessor

from nodule_pl.labels import REPORT_LABELS
from nodule_pl.text.classifier import text_logits
from nodule_pl.text.han import HanSa
from nodule_pl.text.pipeline import text_pipeline
from nodule_pl.text.settings import HanSettings
from nodule_pl.training.model_file import load_plain, save_plain
from nodule_pl.training.scoring import score_rows

BATCH_SIZE = 64


@dataclass(frozen=True)
class TextModel:
    tokeniser: SentencePieceProcessor
    network: HanSa
    settings: HanSettings
    thresholds: dict[str, float]

    def score(self, texts: pd.Series) -> pd.DataFrame:
        scores = score_rows(
            partial(text_logits, self.network.cpu().eval()),
            texts.to_frame("text"),
            text_pipeline(self.tokeniser),
            REPORT_LABELS,
            batch_size=BATCH_SIZE,
            description="Reading reports",
        )
        return scores.mul(texts.str.strip() != "", axis="index")

    def decide(self, scores: pd.DataFrame) -> pd.DataFrame:
        return (scores >= pd.Series(self.thresholds)).astype(int)

    def save(self, path: Path) -> None:
        tokeniser = bytearray(self.tokeniser.serialized_model_proto())
        contents = {
            "kind": "han_sa",
            "tokeniser": torch.frombuffer(tokeniser, dtype=torch.uint8),
            "settings": self.settings.model_dump(),
            "weights": self.network.state_dict(),
            "thresholds": self.thresholds,
        }
        save_plain(path, contents)

    @classmethod
    def load(cls, path: Path) -> Self:
        saved = load_plain(path)
        settings = HanSettings(**saved["settings"])
        network = HanSa(saved["weights"]["embedding.weight"], len(REPORT_LABELS), settings)
        network.load_state_dict(saved["weights"])
        tokeniser = SentencePieceProcessor(model_proto=saved["tokeniser"].numpy().tobytes())
        return cls(tokeniser, network, settings, saved["thresholds"])
