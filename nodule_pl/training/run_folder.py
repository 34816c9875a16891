"""The files that an image run leaves."""

import platform
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from nodule_pl import __version__

LIBRARIES = ["torch", "pytorch-lightning", "monai", "sentencepiece", "gensim", "SimpleITK", "numpy"]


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
    def metrics(self) -> Path:
        """Written last: a run that has it is finished."""
        return self.path / "metrics.json"


def versions() -> dict[str, str]:
    ours = {"nodule_pl": __version__, "python": platform.python_version()}
    return ours | {name: version(name) for name in LIBRARIES}
