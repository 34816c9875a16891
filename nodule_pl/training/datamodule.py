"""The data module that feeds both the text and the image classifier."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import pandas as pd
import torch
from monai.transforms import Compose
from pytorch_lightning import LightningDataModule
from torch import Tensor
from torch.utils.data import DataLoader, Dataset, default_collate

from nodule_pl.training.sampler import EpochSampler
from nodule_pl.training.seeds import derive_seed
from nodule_pl.training.targets import Targets

Example = dict[str, Any]
Batch = dict[str, Tensor]


@dataclass(frozen=True)
class Pipeline:
    """From a table's row to a network's input.

    `load` takes one row. `training` and `evaluation` take a collated batch, on the device.
    """

    load: Compose
    training: Compose
    evaluation: Compose
    collate: Callable[[list[Example]], Batch] = default_collate


class Rows(Dataset[Example]):
    """Rows of a table, loaded when asked for, with their targets if there are any."""

    def __init__(self, table: pd.DataFrame, load: Compose, targets: Targets | None = None) -> None:
        self.load = load
        self.columns = {}
        if targets is not None:
            table = table.loc[targets.values.index]
            self.columns = {
                "target": targets.values.to_numpy("float32", copy=True),
                "weight": targets.weights.to_numpy("float32", copy=True),
            }
        self.records: Sequence[Any] = table.to_dict("records")

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, row: int) -> Example:
        labels = {key: column[row] for key, column in self.columns.items()}
        return {**self.load(self.records[row]), **labels, "row": row}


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
        rank, ranks = (
            (self.trainer.global_rank, self.trainer.world_size) if self.trainer else (0, 1)
        )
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
        return dict(self.pipeline.evaluation(batch))

    def augment(self, batch: Batch, epoch: int) -> Batch:
        """The draws depend on the seed, the epoch and the batch's rows, and on nothing else."""
        self.pipeline.training.set_random_state(
            derive_seed(self.seed, epoch, *batch["row"].tolist())
        )
        with torch.autocast(batch["row"].device.type, enabled=False):
            return dict(self.pipeline.training(batch))


def loader(
    rows: Rows, pipeline: Pipeline, batch_size: int, sampler: EpochSampler | None = None
) -> DataLoader[Example]:
    # With no generator of its own, a loader would draw from the one that dropout uses.
    return DataLoader(
        rows, batch_size, sampler=sampler, collate_fn=pipeline.collate, generator=torch.Generator()
    )
