"""The run of a text model or an attribute detector: its folder, its test and its log."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from nodule_pl.config.config import Config
from nodule_pl.console import say
from nodule_pl.runs.folder import RunFolder, study_folder
from nodule_pl.runs.job import finished_run
from nodule_pl.runs.results import Run
from nodule_pl.runs.tracking import log_summary, tracked_run
from nodule_pl.supervision.attribute_models import AttributeSource
from nodule_pl.supervision.external_source import ExternalSource
from nodule_pl.supervision.text_models import TextSource
from nodule_pl.training.hardware import ONE_CPU


def train_and_test(
    config: Config,
    source: TextSource | AttributeSource | ExternalSource,
    test: Callable[[Any], dict[str, Any]],
    *,
    data: tuple[str, str],
    settings: tuple[str, str],
    cohort: Path | None = None,
) -> Run:
    """Finish the run, unless it is finished already. `test` gives the metrics of its model.

    `data` and `settings` are each a name and a fingerprint. The settings' name is the run's kind.
    """
    study, kind = study_folder(config.output_dir, data, settings), settings[0]
    folder = RunFolder(study / f"{source.name}-seed{source.seed}")
    identity = {"kind": kind, "experiment": source.name, "seed": source.seed}
    recorded = identity | {kind: source.settings.model_dump(), "labeller": config.labeller}

    def make() -> dict[str, Any]:
        say(ONE_CPU.describe())
        model, history = source.model(config.cache_dir)
        results, group = test(model), "/".join(study.parts[-2:])
        folder.describe(recorded, cohort, data[1], settings[1], ONE_CPU)
        model.save(folder.text_model)
        with tracked_run(
            config.tracking, folder.path, group=group, job_type=source.name, config=recorded
        ) as logger:
            if history:
                shutil.copyfile(history, folder.history)
                for epoch in pd.read_csv(history).to_dict("records"):
                    logger.log_metrics(epoch, step=epoch["epoch"])
            log_summary(logger, pd.json_normalize({"test": results}, sep="/").to_dict("records")[0])
        return identity | results | {"notes": [source.describe()]}

    return finished_run(folder, make)
