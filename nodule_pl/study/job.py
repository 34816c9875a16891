"""One run to be made: a cohort, settings, a method and a seed."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nodule_pl import __version__
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.storage import digest
from nodule_pl.study.settings import StudySettings
from nodule_pl.training.run_folder import RunFolder
from nodule_pl.training.settings import WandbSettings


@dataclass(frozen=True)
class Job:
    """`gpu` picks among several GPUs, counting round. `other_config` is only saved with the run."""

    cohort: Cohort
    settings: StudySettings
    experiment: str
    seed: int
    output_dir: Path
    cache_dir: Path
    wandb: WandbSettings = field(default_factory=WandbSettings)
    train_fraction: float = 1
    gpu: int = 0
    other_config: dict[str, Any] = field(default_factory=dict)

    @property
    def settings_fingerprint(self) -> str:
        return digest(__version__, self.settings.model_dump(mode="json"))

    @property
    def study(self) -> str:
        """Changed data or settings give another name, so no run ever stands in for another."""
        cohort = f"{self.cohort.name}-{self.cohort.fingerprint[:8]}"
        return f"{cohort}/{self.settings.recipe}-{self.settings_fingerprint[:8]}"

    @property
    def folder(self) -> RunFolder:
        fraction = f"-fraction{self.train_fraction}" if self.train_fraction < 1 else ""
        name = f"{self.experiment}{fraction}-seed{self.seed}"
        return RunFolder(self.output_dir / self.study / name)

    def config(self) -> dict[str, Any]:
        own = {
            "experiment": self.experiment,
            "seed": self.seed,
            "train_fraction": self.train_fraction,
        }
        return own | self.settings.model_dump(mode="json")
