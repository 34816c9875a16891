"""From a table's rows to batches. Scoring needs only this, and so neither Lightning nor MONAI."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset, default_collate

from nodule_pl.training.sampler import EpochSampler
from nodule_pl.training.targets import Targets

if TYPE_CHECKING:
    from monai.transforms import Compose

Example = dict[str, Any]
Batch = dict[str, Tensor]
Load = Callable[[dict[str, Any]], Example]


@dataclass(frozen=True, kw_only=True)
class Pipeline:
    """From a table's row to a network's input.

    `load` takes one row. `evaluation` takes a collated batch, on the device. Where there is
    augmentation, `training` takes its place while the network learns.
    """

    load: Load
    collate: Callable[[list[Example]], Batch] = default_collate
    evaluation: Callable[[Batch], Batch] = dict
    training: "Compose | None" = None


class Rows(Dataset[Example]):
    """Rows of a table, loaded when asked for, with their targets if there are any."""

    def __init__(self, table: pd.DataFrame, load: Load, targets: Targets | None = None) -> None:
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


def loader(
    rows: Rows, pipeline: Pipeline, batch_size: int, sampler: EpochSampler | None = None
) -> DataLoader[Example]:
    # With no generator of its own, a loader would draw from the one that dropout uses.
    return DataLoader(
        rows, batch_size, sampler=sampler, collate_fn=pipeline.collate, generator=torch.Generator()
    )
