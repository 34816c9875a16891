"""What text models and attribute detectors share: a cache, and runs of their own."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

import pandas as pd

from nodule_pl.console import say
from nodule_pl.runs.folder import RunFolder, study_folder
from nodule_pl.runs.tracking import tracked_run
from nodule_pl.storage import exclusive, read_record, write_record
from nodule_pl.tables.writing import write_table
from nodule_pl.training.fitting import CHECKPOINT
from nodule_pl.training.hardware import ONE_CPU
from nodule_pl.training.model_file import load_if_whole
from nodule_pl.training.settings import WandbSettings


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
        wandb: WandbSettings,
    ) -> tuple[RunFolder, dict[str, Any]]:
        """Finish the run unless it is finished already. Returns its folder and `metrics.json`."""
        study = study_folder(
            output_dir, (self.origin, self.data_fingerprint), (self.kind, self.settings_fingerprint)
        )
        folder, group = (
            RunFolder(study / f"{self.name}-seed{self.seed}"),
            "/".join(study.parts[-2:]),
        )
        with exclusive(folder.path):
            if folder.metrics.exists():
                say(f"{folder.path.name} is already finished. Delete its folder to make it again.")
                return folder, read_record(folder.metrics)
            say(ONE_CPU.describe())
            model, history = make()
            results = measure(model)
            identity = {"kind": self.kind, "experiment": self.name, "seed": self.seed}
            config = identity | {self.kind: self.settings}
            folder.describe(
                config, self.cohort, self.data_fingerprint, self.settings_fingerprint, ONE_CPU
            )
            model.save(folder.text_model)
            with tracked_run(
                wandb, folder.path, group=group, job_type=self.name, config=config
            ) as logger:
                if history:
                    shutil.copyfile(history, folder.history)
                    for epoch in pd.read_csv(history).to_dict("records"):
                        logger.log_metrics(epoch, step=epoch["epoch"])
                figures = pd.json_normalize({"test": results}, sep="/").drop(columns="test/notes")
                logger.experiment.summary.update(figures.to_dict("records")[0])
            write_record(folder.metrics, identity | results)
        return folder, identity | results
