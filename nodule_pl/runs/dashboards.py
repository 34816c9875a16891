"""What W&B is shown: figures for whole classes and methods, never for one nodule."""

from typing import Any

import pandas as pd
from pytorch_lightning.loggers import Logger, WandbLogger

from nodule_pl.runs.tracking import log_summary
from nodule_pl.training.metrics import FALSE_POSITIVE_RATES, auc_table, true_positive_rates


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
