"""Lightning's Trainer from a user's arguments, and which of those can change a result."""

import inspect
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import torch
from pydantic import ConfigDict, TypeAdapter, ValidationError
from pytorch_lightning import Trainer
from pytorch_lightning.callbacks import Timer
from pytorch_lightning.loggers import Logger
from pytorch_lightning.plugins.environments import LightningEnvironment
from pytorch_lightning.strategies import DDPStrategy, StrategyRegistry
from pytorch_lightning.utilities.exceptions import MisconfigurationException

from nodule_pl.errors import InputError
from nodule_pl.training.hardware import Hardware
from nodule_pl.training.quiet import quieten_libraries

PARAMETERS = inspect.signature(Trainer.__init__).parameters
DEFAULTS: dict[str, Any] = {"num_sanity_val_steps": 0, "enable_model_summary": False}
# Resuming and sampling depend on these, and a job is one run on one machine.
OURS = ["use_distributed_sampler", "callbacks", "logger", "enable_checkpointing", "plugins"]
OURS += ["num_nodes", "self"]
FROM_HARDWARE = ["accelerator", "devices", "precision"]
NO_EFFECT_ON_RESULTS = [
    *["enable_progress_bar", "enable_model_summary", "log_every_n_steps", "profiler", "strategy"],
    *["default_root_dir", "detect_anomaly", "inference_mode", "num_sanity_val_steps"],
]
AT_LEAST_ONE = ["accumulate_grad_batches", "check_val_every_n_epoch"]


def build_trainer(
    options: Mapping[str, Any],
    hardware: Hardware,
    callbacks: list[Any] | None = None,
    logger: Logger | None = None,
) -> Trainer:
    quieten_libraries()
    for name, value in options.items():
        _check_option(name, value)
    chosen = DEFAULTS | dict(options) | hardware.trainer_options()
    chosen["enable_progress_bar"] = False  # We draw our own.
    if batches := chosen.pop("fast_dev_run", 0):
        # Lightning's own way would also switch off saving, and leave nothing to score.
        chosen |= {
            "max_epochs": 1,
            "limit_train_batches": int(batches),
            "limit_val_batches": int(batches),
        }
    chosen["strategy"] = _strategy(chosen.get("strategy", "auto"), hardware)
    try:
        return Trainer(
            **chosen,
            use_distributed_sampler=False,
            callbacks=callbacks,
            logger=logger or False,
            enable_checkpointing=bool(callbacks),
            plugins=[LightningEnvironment()],  # Even inside a Slurm allocation.
        )
    except (MisconfigurationException, ValueError, TypeError, ImportError) as error:
        raise refusal(error) from error


def _strategy(name: str, hardware: Hardware) -> str | DDPStrategy:
    if name in ("auto", "ddp"):
        # Plain DDP would start the whole command again in each child, sweep and all.
        name = "ddp_spawn" if hardware.devices > 1 else "auto"
    is_ddp = name in StrategyRegistry and StrategyRegistry[name]["strategy"] is DDPStrategy
    if is_ddp and hardware.gpus and not torch.distributed.is_nccl_available():  # As on Windows
        return DDPStrategy(**StrategyRegistry[name]["init_params"], process_group_backend="gloo")
    return name


def refusal(error: Exception) -> InputError:
    return InputError(f"Lightning refuses the trainer settings: {' '.join(str(error).split())}")


def check_it_ends(trainer: Trainer, *, schedule: str, patience: int | None) -> None:
    if trainer.max_epochs not in (-1, None) or trainer.max_steps != -1:
        return
    has_timer = any(isinstance(callback, Timer) for callback in vars(trainer)["callbacks"])
    if schedule == "one_cycle" or not (patience or has_timer):
        raise InputError(
            "trainer.max_epochs sets no limit. Give one, or give trainer.max_steps. Only with "
            "image.optimiser.schedule=constant will image.patience or trainer.max_time do."
        )


def identifying_options(options: Mapping[str, Any], hardware: Hardware) -> dict[str, Any]:
    """The same for all ways to ask for one result, on whichever devices."""
    changed = {
        name: value
        for name, value in options.items()
        if name not in [*FROM_HARDWARE, *NO_EFFECT_ON_RESULTS]
        and (name not in PARAMETERS or value != PARAMETERS[name].default)
    }
    return changed | {"devices": hardware.devices, "precision": hardware.precision}


def _check_option(name: str, value: object) -> None:
    if name not in PARAMETERS or (name in OURS and (name, value) != ("num_nodes", 1)):
        raise InputError(
            f"trainer.{name} cannot be set. Name another argument of Lightning's Trainer."
        )
    if name in FROM_HARDWARE:
        return
    kind = TypeAdapter(PARAMETERS[name].annotation, config=ConfigDict(arbitrary_types_allowed=True))
    with suppress(ValidationError):
        if kind.validate_python(value, strict=True) != 0 or name not in AT_LEAST_ONE:
            return
    remedy = "Write it as DD:HH:MM:SS." if name == "max_time" else "See Lightning's Trainer."
    raise InputError(f"trainer.{name}={value} is not a value that it can take. {remedy}")
