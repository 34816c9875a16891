"""The relation classifier's LightningModule, and its scores."""

from typing import Any

import pandas as pd
from sklearn.metrics import precision_recall_fscore_support
from torch import Tensor

from nodule_pl.text.attributes.sentences import RELATIONS
from nodule_pl.training.datamodule import Batch
from nodule_pl.training.module import MultiLabelClassifier


class RelationClassifier(MultiLabelClassifier):
    monitor = "val/loss"
    maximise = False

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
