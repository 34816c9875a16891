"""One or several trained models that answer as one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd
import torch

from nodule_pl.errors import InputError
from nodule_pl.image.model import ImageModel
from nodule_pl.image.settings import FixedPatch, ScaledPatch
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.training.scoring import SCORE_DECIMALS


@dataclass(frozen=True)
class Ensemble:
    """A class's score is the mean over the models that learned it."""

    models: list[ImageModel]

    @classmethod
    def load(cls, files: Iterable[Path], *, trust_code: bool) -> Self:
        return cls([ImageModel.load(file, trust_code=trust_code) for file in files])

    def __post_init__(self) -> None:
        if len({(model.label_set.in_lung, *model.label_set.classes) for model in self.models}) > 1:
            raise InputError("These models have different label sets. Score with each by itself.")

    @property
    def label_set(self) -> LabelSet:
        return self.models[0].label_set

    @property
    def patches(self) -> list[FixedPatch | ScaledPatch]:
        return list(dict.fromkeys(model.settings.patch for model in self.models))

    @property
    def synthetic(self) -> bool:
        return any(model.synthetic for model in self.models)

    @property
    def notes(self) -> list[str]:
        return [*dict.fromkeys(note for model in self.models for note in model.notes)]

    @property
    def learned_classes(self) -> list[str]:
        return [name for name in self.label_set.classes if self._learners(name)]

    @property
    def thresholds(self) -> dict[str, float]:
        """The mean threshold, for each class that every model which learned it has calibrated."""
        means = {
            name: pd.Series(
                [model.thresholds.get(name) for model in self._learners(name)], dtype=float
            ).mean(skipna=False)
            for name in self.learned_classes
        }
        return {name: float(mean) for name, mean in means.items() if pd.notna(mean)}

    def score(
        self, nodules: dict[FixedPatch | ScaledPatch, pd.DataFrame], device: torch.device
    ) -> pd.DataFrame:
        """`nodules` holds the same rows for each of `patches`, with that patch."""
        scores = [model.score(nodules[model.settings.patch], device) for model in self.models]
        return pd.concat(scores).groupby(level=0, sort=False).mean().round(SCORE_DECIMALS)

    def novelty(self, nodule: Mapping[str, Any]) -> str:
        """What one of the models learned from, if the nodule is far from it."""
        notes = (
            model.training_range.novelty(nodule) for model in self.models if model.training_range
        )
        return next(filter(None, notes), "")

    def _learners(self, name: str) -> list[ImageModel]:
        return [model for model in self.models if name in model.learned_classes]
