"""The files that a run leaves."""

import platform
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch
import yaml

from nodule_pl import __version__
from nodule_pl.storage import write_record, write_text

LIBRARIES = [
    *["torch", "pytorch-lightning", "monai", "sentencepiece", "gensim"],
    *["scikit-learn", "SimpleITK", "numpy"],
]


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def config(self) -> Path:
        return self.path / "config.yaml"

    @property
    def provenance(self) -> Path:
        return self.path / "provenance.json"

    @property
    def model(self) -> Path:
        return self.path / "model.pt"

    @property
    def text_model(self) -> Path:
        return self.path / "text_model.pt"

    @property
    def pseudo_labels(self) -> Path:
        return self.path / "pseudo_labels.csv"

    @property
    def training_labels(self) -> Path:
        return self.path / "training_labels.csv"

    @property
    def history(self) -> Path:
        return self.path / "history.csv"

    @property
    def test_nodules(self) -> Path:
        return self.path / "test_nodules.csv"

    @property
    def predictions(self) -> Path:
        return self.path / "predictions.csv"

    @property
    def baselines(self) -> Path:
        return self.path / "baselines.csv"

    @property
    def metrics(self) -> Path:
        """Written last: a run that has it is finished."""
        return self.path / "metrics.json"

    def describe(
        self,
        config: dict[str, Any],
        cohort: Path | None,
        data_fingerprint: str,
        settings_fingerprint: str,
    ) -> None:
        """Record how the run is made."""
        write_text(self.config, yaml.safe_dump(config, allow_unicode=True, sort_keys=False))
        ours = {"nodule_pl": __version__, "python": platform.python_version()}
        provenance = {
            "cohort": str(cohort.resolve()) if cohort else None,
            "data_fingerprint": data_fingerprint,
            "settings_fingerprint": settings_fingerprint,
            "versions": ours | {name: version(name) for name in LIBRARIES},
            "threads": torch.get_num_threads(),
        }
        write_record(self.provenance, provenance)
