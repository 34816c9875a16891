"""A search for settings, which sees validation scores and never test ones."""

import os
import shutil
from pathlib import Path
from typing import Any

import pandas as pd
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.utils import JobReturn, JobStatus
from hydra.experimental.callback import Callback
from omegaconf import DictConfig

from nodule_pl.console import print_table, say, showing
from nodule_pl.errors import InputError
from nodule_pl.storage import read_record, write_record


def is_search(launch: Any) -> bool:
    """For Hydra's own config: whether a sweeper or a W&B agent is choosing the settings."""
    return _has_optimiser(launch) or bool(os.getenv("WANDB_SWEEP_ID"))


def check_direction(launch: Any) -> None:
    if _has_optimiser(launch) and "maximize" not in str(
        launch.sweeper.get("direction", "maximize")
    ):
        raise InputError("A run returns its validation AUC. Set hydra.sweeper.direction=maximize.")


class Ranking(Callback):
    """Prints a search's trials, best first. Each leaves a file, as it may run elsewhere."""

    def on_multirun_start(self, config: DictConfig, **_: Any) -> None:
        if _has_optimiser(config.hydra):
            shutil.rmtree(_trials_folder(config), ignore_errors=True)

    def on_job_end(self, config: DictConfig, job_return: JobReturn, **_: Any) -> None:
        if _has_optimiser(config.hydra) and job_return.status == JobStatus.COMPLETED:
            trial = {"settings": list(job_return.overrides or []), "auc": job_return.return_value}
            write_record(_trials_folder(config) / f"{config.hydra.job.num}.json", trial)

    def on_multirun_end(self, config: DictConfig, **_: Any) -> None:
        files = _trials_folder(config).glob("*.json") if _has_optimiser(config.hydra) else []
        if not (trials := sorted(map(read_record, files), key=lambda trial: -trial["auc"])):
            return
        overrides = OverridesParser.create().parse_overrides([*config.hydra.overrides.task])
        searched = {override.key_or_group for override in overrides if override.is_sweep_override()}
        searched |= {name.lstrip("+") for name in config.hydra.sweeper.get("params") or {}}
        varied = [_among(trial["settings"], searched) for trial in trials]
        aucs = [f"{trial['auc']:.3f}" for trial in trials]
        with showing():
            print_table("Trials, best first", pd.DataFrame({"val AUC": aucs, "settings": varied}))
            say(f"Best on val: {varied[0]}\nRun that without the sweeper to see its test scores.")


def _among(settings: list[str], names: set[str]) -> str:
    plain = (setting.lstrip("+") for setting in settings)
    return " ".join(setting for setting in plain if setting.partition("=")[0] in names)


def _has_optimiser(launch: Any) -> bool:
    return "basic_sweeper" not in launch.sweeper["_target_"]


def _trials_folder(config: DictConfig) -> Path:
    return Path(config.hydra.sweep.dir).expanduser() / "trials"
