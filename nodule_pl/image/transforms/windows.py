"""From Hounsfield units to the network's channels."""

from collections.abc import Sequence

import torch

from nodule_pl.training.batches import Batch


class Windows:
    """One channel for each `(low, high)`: `(HU - low) / (high - low)`, clipped to [0, 1]."""

    def __init__(self, windows_hu: Sequence[tuple[float, float]]) -> None:
        self.windows_hu = windows_hu

    def __call__(self, batch: Batch) -> Batch:
        channels = [(batch["image"] - low) / (high - low) for low, high in self.windows_hu]
        return {**batch, "image": torch.cat(channels, dim=1).clamp_(0, 1)}
