"""One logged run per job, by default in W&B, through one of Lightning's loggers.

It is shown figures for whole classes and methods, and never for one nodule.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
from pytorch_lightning.loggers import Logger, WandbLogger

from nodule_pl.components import TARGET, build
from nodule_pl.errors import InputError
from nodule_pl.runs.wandb_run import flattened, wandb_run
from nodule_pl.training.metrics import FALSE_POSITIVE_RATES, auc_table, true_positive_rates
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


def log_test_results(
    logger: Logger, metrics: dict[str, Any], scores: pd.DataFrame, truth: pd.DataFrame
) -> None:
    table = auc_table(scores, truth).dropna()
    if len(table) and isinstance(logger, WandbLogger):
        import wandb

        curves = wandb.plot.line_series(
            xs=FALSE_POSITIVE_RATES.tolist(),
            ys=[true_positive_rates(scores[name], truth[name]).tolist() for name in table.index],
            keys=list(table.index),
            title="Test ROC curves",
            xname="1 - specificity",
        )
        by_class = wandb.Table(dataframe=table.reset_index(names="class"))
        logger.experiment.log({"test/by_class": by_class, "test/roc": curves})
    figures = {f"test/auc/{name}": auc for name, auc in metrics["auc"].items()}
    for name, baseline in metrics["baselines"].items():
        figures[f"test/{name}/mean_auc"] = baseline["mean_auc"]
    figures |= {"test/mean_auc": metrics["mean_auc"], "train/nodules": metrics["training_nodules"]}
    log_summary(logger, figures)
