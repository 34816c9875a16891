"""The image classifier's LightningModule."""

import pandas as pd
from torch import Tensor

from nodule_pl.image.networks.building import image_logits
from nodule_pl.training.batches import Batch
from nodule_pl.training.metrics import auc_table
from nodule_pl.training.module import MultiLabelClassifier


class ImageClassifier(MultiLabelClassifier):
    monitor = "val/mean_auc"
    maximise = True

    def forward(self, batch: Batch) -> Tensor:
        return image_logits(self.network, batch)

    def validation_metrics(self, scores: pd.DataFrame, truth: pd.DataFrame) -> dict[str, float]:
        return {self.monitor: float(auc_table(scores, truth)["auc"].mean())}
