"""Running Lightning's Trainer to the end, from wherever an earlier attempt stopped."""

import multiprocessing
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import torch
from pytorch_lightning import Callback
from pytorch_lightning.loggers import Logger
from pytorch_lightning.utilities.exceptions import MisconfigurationException, SIGTERMException

from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.training.callbacks import EpochRecord, StepProgress
from nodule_pl.training.datamodule import CohortDataModule
from nodule_pl.training.hardware import ONE_CPU, Hardware
from nodule_pl.training.model_file import load_if_whole, load_plain
from nodule_pl.training.module import MultiLabelClassifier
from nodule_pl.training.trainer import build_trainer, refusal

CHECKPOINT = "resume.ckpt"


@dataclass(frozen=True)
class Fitted:
    history: pd.DataFrame
    best_epoch: int


def fit(
    classifier: MultiLabelClassifier,
    data: CohortDataModule,
    options: Mapping[str, Any],
    folder: Path,
    *,
    description: str,
    hardware: Hardware = ONE_CPU,
    logger: Logger | None = None,
    callbacks: Sequence[Callback] = (),
    patience: int | None = None,
) -> Fitted:
    """Train, and leave the best epoch's weights in `classifier.network`.

    `options` are arguments of Lightning's `Trainer`. `folder` holds the checkpoint, which the
    caller deletes once the model is saved. It stops after `patience` epochs with no better one.
    """
    checkpoint = folder / CHECKPOINT
    record = EpochRecord(checkpoint, patience)
    bar = [StepProgress(description)] if options.get("enable_progress_bar", True) else []
    trainer = build_trainer(options, hardware, [*bar, *callbacks, record], logger)
    if resuming := load_if_whole(checkpoint):
        say(f"Resuming after epoch {resuming['epoch'] + 1}.")
    if hardware.devices > 1:
        # A joblib worker would hand on a start method of its own, which DDP's children lack.
        multiprocessing.set_start_method("spawn", force=True)
    try:
        start = checkpoint if resuming else None
        trainer.fit(classifier, datamodule=data, ckpt_path=start, weights_only=True)
    except SIGTERMException:
        raise SystemExit(143) from None  # Lightning would exit with 0, as if it had finished.
    except torch.OutOfMemoryError as error:
        raise InputError(
            f"{hardware.name} is out of memory. Lower image.optimiser.batch_size, and raise "
            "trainer.accumulate_grad_batches."
        ) from error
    except (MisconfigurationException, ValueError) as error:
        # Some settings can be judged only against the number of batches.
        if any(f"`{name}" in str(error) for name in options):
            raise refusal(error) from error
        raise
    if not checkpoint.exists():
        raise InputError("These trainer settings allow no training step. Allow at least one.")
    # Read from the file, since under DDP other processes did the training.
    record.load_state_dict(load_plain(checkpoint)["callbacks"][record.state_key])
    classifier.network.load_state_dict(record.best_weights)
    return Fitted(pd.DataFrame(record.history), record.best_epoch)
