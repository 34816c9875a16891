"""The data module that feeds both the text and the image classifier."""

from math import ceil

import pandas as pd
import torch
from pytorch_lightning import LightningDataModule
from torch.utils.data import DataLoader

from nodule_pl.training.batches import Batch, Example, Pipeline, Rows, loader
from nodule_pl.training.sampler import EpochSampler, derive_seed
from nodule_pl.training.targets import Targets


class CohortDataModule(LightningDataModule):
    """Serves rows of one of the cohort's tables through a `Pipeline`.

    `train` and `val` say which rows each split holds, and may not share a patient.
    """

    def __init__(
        self,
        table: pd.DataFrame,
        train: Targets,
        val: Targets,
        pipeline: Pipeline,
        *,
        batch_size: int,
        seed: int,
        epoch_size: int | None = None,
    ) -> None:
        super().__init__()
        patients = table["patient_id"]
        if shared := set(patients[train.values.index]) & set(patients[val.values.index]):
            raise ValueError(f"{len(shared)} patients are in both train and val. Split by patient.")
        self.train_rows = Rows(table, pipeline.load, train)
        self.val_rows = Rows(table, pipeline.load, val)
        self.pipeline = pipeline
        self.batch_size = batch_size
        self.seed = seed
        self.epoch_size = epoch_size or len(self.train_rows)

    def train_dataloader(self) -> DataLoader[Example]:
        assert self.trainer is not None
        rank, ranks = self.trainer.global_rank, self.trainer.world_size
        # Whole batches only: batch normalisation is unsteady on a few left-over examples.
        step = self.batch_size * ranks
        draws = ceil(self.epoch_size / step) * step
        sampler = EpochSampler(len(self.train_rows), draws, seed=self.seed, rank=rank, ranks=ranks)
        return loader(self.train_rows, self.pipeline, self.batch_size, sampler)

    def val_dataloader(self) -> DataLoader[Example] | list[DataLoader[Example]]:
        """Every rank scores all of `val`, so no example is dropped or counted twice."""
        return loader(self.val_rows, self.pipeline, self.batch_size) if len(self.val_rows) else []

    def on_after_batch_transfer(self, batch: Batch, dataloader_idx: int) -> Batch:
        if self.trainer is not None and self.trainer.training:
            return self.augment(batch, self.trainer.current_epoch)
        return self.pipeline.evaluation(batch)

    def augment(self, batch: Batch, epoch: int) -> Batch:
        """The draws depend on the seed, the epoch and the batch's rows, and on nothing else."""
        if (training := self.pipeline.training) is None:
            return self.pipeline.evaluation(batch)
        training.set_random_state(derive_seed(self.seed, epoch, *batch["row"].tolist()))
        with torch.autocast(batch["row"].device.type, enabled=False):
            return dict(training(batch))
