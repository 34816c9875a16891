"""The text classifier's LightningModule."""

import pandas as pd
from torch import Tensor, nn

from nodule_pl.labels.f1 import f1_scores
from nodule_pl.training.datamodule import Batch
from nodule_pl.training.module import MultiLabelClassifier


def text_logits(network: nn.Module, batch: Batch) -> Tensor:
    return network(batch["tokens"], batch["sentence_counts"])


class TextClassifier(MultiLabelClassifier):
    # F1 on a small validation set soon stops telling epochs apart.
    monitor = "val/loss"
    maximise = False

    def forward(self, batch: Batch) -> Tensor:
        return text_logits(self.network, batch)

    def validation_metrics(self, scores: pd.DataFrame, truth: pd.DataFrame) -> dict[str, float]:
        return {"val/macro_f1": float(f1_scores(scores >= 0.5, truth).mean())}
