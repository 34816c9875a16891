"""One logged run per job, by default in W&B, with settings and metrics and nothing else."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pandas as pd
from pytorch_lightning.loggers import Logger, WandbLogger

from nodule_pl.components import TARGET, build
from nodule_pl.errors import InputError
from nodule_pl.runs.tracking_variables import chosen_mode, environment
from nodule_pl.training.settings import Mode, Tracking, WandbSettings

PRIVATE = ("text.lexicon", "label_set", "sources")
# By default W&B also records the console, the command line, the host, the user and the code.
RECORD_NOTHING_ELSE: dict[str, Any] = {
    "console": "off",
    "host": "nodule_pl",
    "disable_git": True,
    "disable_code": True,
    "save_code": False,
    "disable_job_creation": True,
    "x_disable_meta": True,
    "x_disable_stats": True,
    "x_disable_machine_info": True,
    "x_save_requirements": False,
}


@contextmanager
def tracked_run(
    settings: Tracking,
    folder: Path,
    *,
    group: str,
    job_type: str,
    config: Mapping[str, Any],
    name: str | None = None,
) -> Iterator[Logger]:
    """Open a run whose files lie in `folder`, and close it with the job's exit code."""
    if settings.logger:
        with _other_logger(settings.logger, folder, config) as other:
            yield other
        return
    defaults = {
        "WANDB_SILENT": "true",
        "WANDB_DIR": str(folder.resolve()),
        # Its service would otherwise keep logs and staged tables in the home folder.
        "WANDB_CACHE_DIR": str(folder.resolve() / "wandb"),
        "WANDB_DATA_DIR": str(folder.resolve() / "wandb"),
        "WANDB_NAME": name or folder.name,
        "WANDB_RUN_GROUP": group,
        "WANDB_JOB_TYPE": job_type,
    }
    unset = {variable: value for variable, value in defaults.items() if not os.getenv(variable)}
    mode = chosen_mode(settings)
    # Even an offline run would otherwise send error reports and usage figures.
    fixed = {"WANDB_ERROR_REPORTING": "false", "WANDB_MODE": mode}
    with environment(unset | fixed), _open_run(settings, mode, folder, config) as logger:
        yield logger


def log_summary(logger: Logger, figures: Mapping[str, Any]) -> None:
    if isinstance(logger, WandbLogger):
        logger.experiment.summary.update(dict(figures))
    else:
        logger.log_metrics({name: v for name, v in figures.items() if isinstance(v, int | float)})


@contextmanager
def _other_logger(
    component: Mapping[str, Any], folder: Path, config: Mapping[str, Any]
) -> Iterator[Logger]:
    logger = build(component, save_dir=str(folder))
    if not isinstance(logger, Logger):
        raise InputError(f"{component[TARGET]} is not one of Lightning's loggers. Name one.")
    logger.log_hyperparams(_flat(config))
    outcome = "failed"
    try:
        yield logger
        outcome = "success"
    finally:
        logger.finalize(outcome)


@contextmanager
def _open_run(
    settings: WandbSettings, mode: Mode, folder: Path, config: Mapping[str, Any]
) -> Iterator[WandbLogger]:
    import wandb

    folder.mkdir(parents=True, exist_ok=True)
    for earlier_attempt in folder.glob("wandb/offline-run-*"):
        shutil.rmtree(earlier_attempt)
    try:
        wandb.teardown()  # W&B reads its variables once after this.
        run = wandb.init(
            mode=mode,
            project=settings.project,
            entity=settings.entity,
            config=_flat(config),
            settings=wandb.Settings(**RECORD_NOTHING_ELSE),
        )
    except wandb.Error as error:
        raise InputError(
            f"W&B did not start: {error} Run `wandb login`, or set wandb.mode=offline."
        ) from error
    run.define_metric("train/*", step_metric="epoch")
    run.define_metric("val/*", step_metric="epoch")
    try:
        yield WandbLogger(experiment=run, save_dir=folder)
    except BaseException:
        # The signal that stops a job also stops W&B's service. Its error must not hide ours.
        with suppress(Exception):
            run.finish(exit_code=1)
        with suppress(Exception):
            wandb.teardown()
        raise
    run.finish(exit_code=0)
    wandb.teardown()


def _flat(config: Mapping[str, Any]) -> dict[str, Any]:
    """Without the user's lexicon and label set, whose words may come from reports."""
    flat = pd.json_normalize(dict(config)).to_dict("records")[0]
    return {name: value for name, value in flat.items() if not name.startswith(PRIVATE)}
