"""A trained image model: weights, the preprocessing they expect, and the classes they learned."""

from dataclasses import dataclass, field
from math import prod
from pathlib import Path
from typing import Any, Self

import pandas as pd
import torch
from torch import Tensor, nn

from nodule_pl.components import TARGET, untrusted_code
from nodule_pl.errors import InputError
from nodule_pl.image.calibration import Calibration
from nodule_pl.image.networks.building import OURS, build_network, foreign_code, image_logits
from nodule_pl.image.preprocessing import scoring_pipeline
from nodule_pl.image.settings import ModelSettings
from nodule_pl.image.training_range import TrainingRange
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.labels.lung import LUNG_NODULE
from nodule_pl.training.batches import Batch
from nodule_pl.training.model_file import load_plain, save_plain
from nodule_pl.training.scoring import score_rows

VOXELS_PER_BATCH = 2**19
# The patch as it is, and flipped in z, in x and in both.
FLIPS = [(), (2,), (4,), (2, 4)]


@dataclass(frozen=True)
class ImageModel:
    settings: ModelSettings
    label_set: LabelSet
    network: nn.Module
    learned_classes: list[str]
    synthetic: bool = False
    calibration: dict[str, Calibration] = field(default_factory=dict)
    training_range: TrainingRange | None = None
    # What whoever reads its scores should know of it.
    notes: tuple[str, ...] = ()

    @property
    def batch_size(self) -> int:
        return max(1, VOXELS_PER_BATCH // prod(self.settings.patch.shape))

    @property
    def thresholds(self) -> dict[str, float]:
        return {name: line.threshold for name, line in self.calibration.items()}

    def score(self, nodules: pd.DataFrame, device: torch.device | str = "cpu") -> pd.DataFrame:
        """Score rows from `with_patches`. A class that was not learned is NaN."""
        self.network.to(device).eval()
        scores = score_rows(
            self._logits,
            nodules,
            scoring_pipeline(self.settings),
            self.label_set.class_names,
            batch_size=self.batch_size,
            description="Scoring nodules",
            device=device,
        )
        for name, calibration in self.calibration.items():
            scores[name] = calibration.apply(scores[name])
        return scores[self.learned_classes].reindex(columns=self.label_set.class_names)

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
            "label_set": self.label_set.model_dump(),
            "weights": self.network.cpu().state_dict(),
            "learned_classes": self.learned_classes,
            "synthetic": self.synthetic,
            "calibration": {name: line.model_dump() for name, line in self.calibration.items()},
            "experience": self.training_range and self.training_range.model_dump(),
            "notes": [*self.notes],
        }
        save_plain(path, contents)

    @classmethod
    def load(cls, path: Path, *, trust_code: bool = False) -> Self:
        saved = load_plain(path)
        if saved.get("kind") != "image":
            raise InputError(f"{path} is not an image model. Name the folder of an image run.")
        saved = _migrated(saved)
        settings, label_set = ModelSettings(**saved["settings"]), LabelSet(**saved["label_set"])
        if not trust_code and (name := foreign_code(settings)):
            raise untrusted_code(path, name)
        if settings.network.get("pretrained"):  # It would fetch weights, only for ours to replace.
            settings.network["pretrained"] = False
        network = build_network(settings, label_set.class_names)
        try:
            network.load_state_dict(saved["weights"])
        except RuntimeError as error:
            raise InputError(
                f"The weights in {path} do not fit {settings.network[TARGET]}. "
                "Use the version of that code with which the model was trained."
            ) from error
        return cls(
            settings,
            label_set,
            network,
            saved["learned_classes"],
            saved["synthetic"],
            {name: Calibration(**line) for name, line in saved["calibration"].items()},
            TrainingRange(**saved["experience"]) if saved["experience"] else None,
            tuple(saved.get("notes", ())),
        )


def _migrated(saved: dict[str, Any]) -> dict[str, Any]:
    """Formats 1 and 2 knew only our networks and the lung's classes, and 1 had no calibration."""
    if "label_set" in saved:
        return saved
    network = saved["settings"]["network"]
    network[TARGET] = OURS[network.pop("kind")]
    return {"calibration": {}, "experience": None, "label_set": LUNG_NODULE.model_dump()} | saved
