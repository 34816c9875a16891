"""What text models and attribute detectors share: a cache, and runs of their own."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

import pandas as pd

from nodule_pl.console import say
from nodule_pl.runs.folder import RunFolder, study_folder
from nodule_pl.runs.lifecycle import finished_run
from nodule_pl.runs.results import Run
from nodule_pl.runs.tracking import log_summary, tracked_run
from nodule_pl.storage import exclusive
from nodule_pl.tables.writing import write_table
from nodule_pl.training.fitting import CHECKPOINT
from nodule_pl.training.hardware import ONE_CPU
from nodule_pl.training.model_file import load_if_whole
from nodule_pl.training.settings import Tracking


class Saveable(Protocol):
    def save(self, path: Path) -> None: ...


Model = TypeVar("Model", bound=Saveable)


def cached_model(
    folder: RunFolder, train: Callable[[], tuple[Saveable, pd.DataFrame | None]], what: str
) -> Path | None:
    """See that `folder` has its model, training it if need be. Returns its history file, if any."""
    with exclusive(folder.path):
        if load_if_whole(folder.text_model):
            say(f"Reusing {what}.")
        else:
            model, history = train()
            if history is not None:
                write_table(folder.history, history)
            model.save(folder.text_model)
            (folder.path / CHECKPOINT).unlink(missing_ok=True)
    return folder.history if folder.history.exists() else None


@dataclass(frozen=True)
class ModelRun:
    """`kind` is text or attributes, `origin` names the data, and `name` the model."""

    kind: str
    origin: str
    cohort: Path | None
    data_fingerprint: str
    settings_fingerprint: str
    name: str
    seed: int
    settings: dict[str, Any]

    def finish(
        self,
        make: Callable[[], tuple[Model, Path | None]],
        measure: Callable[[Model], dict[str, Any]],
        output_dir: Path,
        tracking: Tracking,
    ) -> Run:
        study = study_folder(
            output_dir, (self.origin, self.data_fingerprint), (self.kind, self.settings_fingerprint)
        )
        folder, group = (
            RunFolder(study / f"{self.name}-seed{self.seed}"),
            "/".join(study.parts[-2:]),
        )
        identity = {"kind": self.kind, "experiment": self.name, "seed": self.seed}
        config = identity | {self.kind: self.settings}

        def make_run() -> dict[str, Any]:
            say(ONE_CPU.describe())
            model, history = make()
            results = measure(model)
            folder.describe(
                config, self.cohort, self.data_fingerprint, self.settings_fingerprint, ONE_CPU
            )
            model.save(folder.text_model)
            with tracked_run(
                tracking, folder.path, group=group, job_type=self.name, config=config
            ) as logger:
                if history:
                    shutil.copyfile(history, folder.history)
                    for epoch in pd.read_csv(history).to_dict("records"):
                        logger.log_metrics(epoch, step=epoch["epoch"])
                figures = pd.json_normalize({"test": results}, sep="/").drop(columns="test/notes")
                log_summary(logger, figures.to_dict("records")[0])
            return identity | results

        return finished_run(folder, make_run)
