"""Logging a comparison. Lightning takes seconds to import, and only other loggers need it."""

from pathlib import Path
from typing import Any

import pandas as pd
import wandb

from nodule_pl.runs.wandb_run import wandb_run
from nodule_pl.training.settings import Tracking


def log_comparison(
    settings: Tracking,
    folder: Path,
    aucs: dict[str, pd.DataFrame],
    tables: dict[str, pd.DataFrame],
    *,
    group: str,
    config: dict[str, Any],
) -> None:
    means = {
        f"compare/{method}/auc/{name}": auc
        for method, seeds in aucs.items()
        for name, auc in seeds.mean().items()
    }
    if settings.logger:
        from nodule_pl.runs.tracking import log_summary, tracked_run

        with tracked_run(settings, folder, group=group, job_type="compare", config=config) as other:
            log_summary(other, means)
        return
    with wandb_run(
        settings, folder, name="comparison", group=group, job_type="compare", config=config
    ) as run:
        run.log({f"compare/{name}": wandb.Table(dataframe=table) for name, table in tables.items()})
        run.summary.update(means)
