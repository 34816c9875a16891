"""A trained image model: weights, the preprocessing they expect, and the classes they learned."""

from dataclasses import dataclass, field
from math import prod
from pathlib import Path
from typing import Self

import pandas as pd
import torch
from torch import Tensor, nn

from nodule_pl.errors import InputError
from nodule_pl.image.calibration import Calibration
from nodule_pl.image.classifier import image_logits
from nodule_pl.image.experience import Experience
from nodule_pl.image.networks.compact import CompactNetwork
from nodule_pl.image.networks.polar import PolarNetwork
from nodule_pl.image.networks.table_one import TableOneNetwork
from nodule_pl.image.pipeline import image_pipeline
from nodule_pl.image.settings import CompactSettings, ModelSettings, PolarSettings
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.training.datamodule import Batch
from nodule_pl.training.model_file import load_plain, save_plain
from nodule_pl.training.scoring import score_rows

VOXELS_PER_BATCH = 2**19
# The patch as it is, and flipped in z, in x and in both.
FLIPS = [(), (2,), (4,), (2, 4)]


def build_network(settings: ModelSettings) -> nn.Module:
    channels, classes, network = len(settings.windows_hu), len(IMAGE_CLASSES), settings.network
    if isinstance(network, PolarSettings):
        return PolarNetwork(network, channels=channels, depth=settings.patch.shape[0])
    built: nn.Module
    if isinstance(network, CompactSettings):
        built = CompactNetwork(
            channels=channels, classes=classes, widths=network.widths, dropout=network.dropout
        )
    else:
        built = TableOneNetwork(channels=channels, classes=classes, dropout=network.dropout)
    return built.to(memory_format=torch.channels_last_3d)  # type: ignore[call-overload]


@dataclass(frozen=True)
class ImageModel:
    settings: ModelSettings
    network: nn.Module
    learned_classes: list[str]
    synthetic: bool = False
    calibration: dict[str, Calibration] = field(default_factory=dict)
    experience: Experience | None = None

    @property
    def batch_size(self) -> int:
        return max(1, VOXELS_PER_BATCH // prod(self.settings.patch.shape))

    @property
    def thresholds(self) -> dict[str, float]:
        return {name: each.threshold for name, each in self.calibration.items()}

    def score(self, nodules: pd.DataFrame, device: torch.device | str = "cpu") -> pd.DataFrame:
        """Score rows from `with_patches`. A class that was not learned is NaN."""
        self.network.to(device).eval()
        scores = score_rows(
            self._logits,
            nodules,
            image_pipeline(self.settings),
            IMAGE_CLASSES,
            batch_size=self.batch_size,
            description="Scoring nodules",
            device=device,
        )
        for name, calibration in self.calibration.items():
            scores[name] = calibration.apply(scores[name])
        return scores[self.learned_classes].reindex(columns=IMAGE_CLASSES)

    def _logits(self, batch: Batch) -> Tensor:
        views = [
            image_logits(self.network, {**batch, "image": batch["image"].flip(axes)})
            for axes in (FLIPS if self.settings.average_flips else FLIPS[:1])
        ]
        return torch.stack(views).mean(dim=0)

    def save(self, path: Path) -> None:
        contents = {
            "kind": "image",
            "settings": self.settings.model_dump(include=set(ModelSettings.model_fields)),
            "weights": self.network.cpu().state_dict(),
            "learned_classes": self.learned_classes,
            "synthetic": self.synthetic,
            "calibration": {name: each.model_dump() for name, each in self.calibration.items()},
            "experience": self.experience and self.experience.model_dump(),
        }
        save_plain(path, contents)

    @classmethod
    def load(cls, path: Path) -> Self:
        saved = load_plain(path)
        if saved.get("kind") != "image":
            raise InputError(f"{path} is not an image model. Name the folder of an image run.")
        settings = ModelSettings(**saved["settings"])
        network = build_network(settings)
        network.load_state_dict(saved["weights"])
        lines = saved["calibration"] if saved["format_version"] >= 2 else {}
        calibration = {name: Calibration(**line) for name, line in lines.items()}
        ranges = saved["experience"] if saved["format_version"] >= 3 else None
        experience = Experience(**ranges) if ranges else None
        return cls(
            settings, network, saved["learned_classes"], saved["synthetic"], calibration, experience
        )
