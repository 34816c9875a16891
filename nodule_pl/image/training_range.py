"""The sizes and slices that a model learned from, beyond which its scores are guesses."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from nodule_pl.settings import Settings

# A nodule is far from training when it lies beyond the range by this factor.
FAR = 1.5
# The range leaves out this share of the training nodules at each end.
RARE = 0.01
WORDS = {"diameter_mm": "diameters", "slice_spacing_mm": "slice spacings"}


class TrainingRange(Settings):
    diameter_mm: tuple[float, float]
    slice_spacing_mm: tuple[float, float]

    @classmethod
    def of(cls, nodules: pd.DataFrame) -> "TrainingRange":
        ranges = nodules[[*WORDS]].quantile([RARE, 1 - RARE]).round(1)
        return cls.model_validate(ranges.to_dict("list"))

    def novelty(self, nodule: Mapping[str, Any]) -> str:
        """What the model learned from, if the nodule is far from it."""
        unlike = []
        for name, words in WORDS.items():
            low, high = getattr(self, name)
            if not low / FAR <= nodule[name] <= high * FAR:
                unlike.append(f"{words} of {low:g} to {high:g} mm")
        return f"the model learned from {' and '.join(unlike)}" if unlike else ""
