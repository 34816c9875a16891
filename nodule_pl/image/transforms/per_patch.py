"""The base of augmentations that change some patches of a batch, each in its own way."""

from abc import abstractmethod

import numpy as np
import torch
from monai.transforms import Randomizable, Transform
from torch import Tensor

from nodule_pl.training.batches import Batch


class RandPerPatch(Randomizable, Transform):
    """Apply `change` to each patch with `probability`. Patches are (batch, 1, D, H, W), in HU."""

    def __init__(self, probability: float) -> None:
        if not 0 <= probability <= 1:
            raise ValueError(f"probability is {probability}. Give a value from 0 to 1.")
        self.probability = probability

    @abstractmethod
    def change(self, image: Tensor, spacing_mm: Tensor) -> Tensor: ...

    def __call__(self, batch: Batch) -> Batch:
        image = batch["image"]
        chosen = np.flatnonzero(self.R.random_sample(len(image)) < self.probability)
        if not len(chosen):
            return batch
        index = torch.from_numpy(chosen).to(image.device)
        changed = self.change(image[index], batch["spacing_mm"][index])
        return {**batch, "image": image.index_copy(0, index, changed)}

    def draw(self, bounds: tuple[float, float], image: Tensor) -> Tensor:
        """One uniform value per patch, shaped to broadcast over it."""
        return image.new_tensor(self.R.uniform(*bounds, size=(len(image), 1, 1, 1, 1)))
