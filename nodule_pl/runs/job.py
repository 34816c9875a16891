"""One run to be made: a cohort, settings, a method and a seed. A run of any kind is made once."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from nodule_pl import REVISION
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.components import TARGET, own_code_digests
from nodule_pl.console import say
from nodule_pl.runs.folder import RunFolder, study_folder
from nodule_pl.runs.results import Run
from nodule_pl.runs.settings import Experiment, StudySettings
from nodule_pl.storage import digest, exclusive, write_record
from nodule_pl.text.attributes.parsing import parser_digest
from nodule_pl.training.fitting import CHECKPOINT
from nodule_pl.training.hardware import ONE_CPU, Hardware
from nodule_pl.training.model_file import load_plain
from nodule_pl.training.settings import Tracking
from nodule_pl.training.trainer import identifying_options


@dataclass(frozen=True)
class Job:
    """A `searching` job logs no test score. `other_config` is only saved with the run."""

    cohort: Cohort
    settings: StudySettings
    experiment: Experiment
    seed: int
    output_dir: Path
    cache_dir: Path
    tracking: Tracking = field(default_factory=Tracking)
    train_fraction: float = 1
    hardware: Hardware = ONE_CPU
    searching: bool = False
    other_config: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def settings_fingerprint(self) -> str:
        """Covers what can change the result of any of its experiments, and nothing else."""
        settings = self.settings
        shared = {"language", "label_set", "labels", "image", "baselines", "callbacks", "start"}
        used = settings.model_dump(mode="json", include={*shared, "labeller"})
        # The built-in experiments share a study. One of the user's own may be edited.
        used["sources"] = [] if self.experiment.is_built_in else self.experiment.sources
        return digest(
            REVISION,
            used,
            settings.label_set.class_names,
            own_code_digests(used),
            [] if settings.labeller else _built_in_reader(settings),
            identifying_options(settings.trainer, self.hardware),
        )

    @property
    def study(self) -> str:
        """Changed data or settings give another name, so no run ever stands in for another."""
        return "/".join(self.folder.path.parts[-3:-1])

    @cached_property
    def folder(self) -> RunFolder:
        study = study_folder(
            self.output_dir,
            (self.cohort.name, self.cohort.study_fingerprint),
            (self.settings.recipe, self.settings_fingerprint),
        )
        fraction = f"-fraction{self.train_fraction}" if self.train_fraction < 1 else ""
        fold = f"-fold{self.cohort.fold.number}" if self.cohort.fold else ""
        return RunFolder(study / f"{self.experiment.name}{fraction}{fold}-seed{self.seed}")

    @property
    def fold(self) -> dict[str, int]:
        """Empty, unless the run is part of a cross-validation."""
        fold = self.cohort.fold
        return {"fold": fold.number, "folds": fold.count} if fold else {}

    def config(self) -> dict[str, Any]:
        labeller = self.settings.labeller
        return {
            "experiment": self.experiment.name,
            "sources": self.experiment.sources,
            "seed": self.seed,
            "train_fraction": self.train_fraction,
            **self.fold,
            **self.settings.model_dump(mode="json"),
            "text_model": labeller[TARGET] if labeller else self.settings.text_model,
        }


def _built_in_reader(settings: StudySettings) -> list[object]:
    reader: list[object] = [settings.text_model, settings.text.used_by(settings.text_model)]
    if settings.text_model == "detector":
        learned = settings.attribute_model != "rules" and settings.attributes.model_dump()
        reader += [settings.attribute_model, parser_digest(settings.attributes.parser), learned]
    if settings.label_set.own_labels:
        reader += [settings.text_model == "rules", settings.text.used_by("han_sa")]
    return reader


def finished_run(folder: RunFolder, make: Callable[[], dict[str, Any]]) -> Run:
    """`make` fills the folder, or goes on where it stopped, and returns the metrics."""
    with exclusive(folder.path):
        if folder.metrics.exists():
            for model in folder.path.glob("*.pt"):
                load_plain(model)  # A run with a damaged model must not pass for whole.
            say(f"{folder.path.name} is already finished. Delete its folder to make it again.")
        else:
            write_record(folder.metrics, make())
            (folder.path / CHECKPOINT).unlink(missing_ok=True)
    return Run.open(folder)
