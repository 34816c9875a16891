"""Running Lightning's Trainer to the end, from wherever an earlier attempt stopped."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from pytorch_lightning import Trainer
from pytorch_lightning.loggers import Logger
from pytorch_lightning.plugins.environments import LightningEnvironment
from pytorch_lightning.utilities.exceptions import MisconfigurationException, SIGTERMException

from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.training.callbacks import EpochRecord, StepProgress
from nodule_pl.training.datamodule import CohortDataModule
from nodule_pl.training.hardware import choose_precision
from nodule_pl.training.model_file import load_plain
from nodule_pl.training.module import MultiLabelClassifier
from nodule_pl.training.quiet import quieten_lightning

CHECKPOINT = "resume.ckpt"
DEFAULTS: dict[str, Any] = {
    "accelerator": "auto",
    "devices": 1,
    "num_sanity_val_steps": 0,
    "enable_model_summary": False,
}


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
    logger: Logger | None = None,
    patience: int | None = None,
) -> Fitted:
    """Train, and leave the best epoch's weights in `classifier.network`.

    `options` are arguments of Lightning's `Trainer`. `folder` holds the checkpoint, which the
    caller deletes once the model is saved. It stops after `patience` epochs with no better one.
    """
    checkpoint = folder / CHECKPOINT
    record = EpochRecord(checkpoint, patience)
    bar = [StepProgress(description)] * options.get("enable_progress_bar", True)
    trainer = build_trainer(options, [*bar, record], logger)
    if resuming := checkpoint.exists():
        say(f"Resuming after epoch {load_plain(checkpoint)['epoch'] + 1}.")
    try:
        trainer.fit(
            classifier,
            datamodule=data,
            ckpt_path=checkpoint if resuming else None,
            weights_only=True,
        )
    except SIGTERMException:
        raise SystemExit(143) from None  # Lightning would exit with 0, as if it had finished.
    if not checkpoint.exists():
        raise InputError("These trainer settings allow no training step. Allow at least one.")
    # Read from the file, since under DDP other processes did the training.
    record.load_state_dict(load_plain(checkpoint)["callbacks"][record.state_key])
    classifier.network.load_state_dict(record.best_weights)
    return Fitted(pd.DataFrame(record.history), record.best_epoch)


def build_trainer(
    options: Mapping[str, Any], callbacks: list[Any] | None = None, logger: Logger | None = None
) -> Trainer:
    quieten_lightning()
    # Resuming and sampling depend on these, so they are not the user's to set.
    ours: dict[str, Any] = {
        "use_distributed_sampler": False,
        "callbacks": callbacks,
        "logger": logger or False,
        "enable_checkpointing": bool(callbacks),
        # A job is one run on one machine, even inside a Slurm allocation.
        "plugins": [LightningEnvironment()],
    }
    allowed = inspect.signature(Trainer.__init__).parameters.keys() - ours.keys()
    if refused := sorted(options.keys() - allowed):
        raise InputError(
            f"trainer.{refused[0]} cannot be set. Name another argument of Lightning's Trainer."
        )
    chosen = {**DEFAULTS, **options, "enable_progress_bar": False}  # We draw our own.
    if batches := chosen.pop("fast_dev_run", 0):
        # Lightning's own way would also switch off saving, and leave nothing to score.
        chosen |= {
            "max_epochs": 1,
            "limit_train_batches": int(batches),
            "limit_val_batches": int(batches),
        }
    if chosen.get("precision") in ("auto", "auto_gpu"):
        chosen["precision"] = choose_precision(chosen)
    if chosen["devices"] != 1 and chosen.get("strategy", "auto") in ("auto", "ddp"):
        # Plain DDP would start the whole command again in each child, sweep and all.
        one_listed = isinstance(chosen["devices"], list) and len(chosen["devices"]) == 1
        chosen["strategy"] = "auto" if one_listed else "ddp_spawn"
    try:
        return Trainer(**chosen, **ours)
    except (MisconfigurationException, ValueError, TypeError) as error:
        raise InputError(f"Lightning refuses the trainer settings: {error}") from error
