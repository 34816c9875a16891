"""Scoring rows with a trained network, in one process and in full precision."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from nodule_pl.console import track
from nodule_pl.training.batches import Batch, Pipeline, Rows, loader
from nodule_pl.training.metrics import SCORE_DECIMALS


@torch.inference_mode()
def score_rows(
    logits_of: Callable[[Batch], Tensor],
    table: pd.DataFrame,
    pipeline: Pipeline,
    names: list[str],
    *,
    batch_size: int,
    description: str | None = None,
    device: torch.device | str = "cpu",
) -> pd.DataFrame:
    """A score from 0 to 1 for each row of `table` and each of `names`."""
    batches = loader(Rows(table, pipeline.load), pipeline, batch_size)
    scores = [np.empty((0, len(names)))]
    for batch in track(batches, description, len(batches)) if description else batches:
        inputs = pipeline.evaluation({key: value.to(device) for key, value in batch.items()})
        scores.append(logits_of(inputs).cpu().double().sigmoid().numpy())
    return pd.DataFrame(np.concatenate(scores), table.index, names).round(SCORE_DECIMALS)
