"""One logged run per job, by default in W&B, through one of Lightning's loggers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pytorch_lightning.loggers import Logger, WandbLogger

from nodule_pl.components import TARGET, build
from nodule_pl.errors import InputError
from nodule_pl.runs.wandb_run import flattened, wandb_run
from nodule_pl.training.settings import Tracking


@contextmanager
def tracked_run(
    settings: Tracking, folder: Path, *, group: str, job_type: str, config: Mapping[str, Any]
) -> Iterator[Logger]:
    """Open a run whose files lie in `folder`, and close it with the job's exit code."""
    if not settings.logger:
        with wandb_run(settings, folder, group=group, job_type=job_type, config=config) as run:
            yield WandbLogger(experiment=run, save_dir=folder)
        return
    logger = build(settings.logger, save_dir=str(folder))
    if not isinstance(logger, Logger):
        raise InputError(f"{settings.logger[TARGET]} is not one of Lightning's loggers. Name one.")
    logger.log_hyperparams(flattened(config))
    outcome = "failed"
    try:
        yield logger
        outcome = "success"
    finally:
        logger.finalize(outcome)


def log_summary(logger: Logger, figures: Mapping[str, Any]) -> None:
    if isinstance(logger, WandbLogger):
        logger.experiment.summary.update(dict(figures))
    else:
        logger.log_metrics({name: v for name, v in figures.items() if isinstance(v, int | float)})
