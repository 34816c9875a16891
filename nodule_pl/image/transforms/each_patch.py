"""Letting a transform of one image, such as any of MONAI's, work on a batch."""

from collections.abc import Callable
from typing import Any

import torch
from monai.data import MetaTensor
from monai.transforms import Compose, MapTransform, Randomizable, Transform
from torch import Tensor

from nodule_pl.errors import InputError
from nodule_pl.training.batches import Batch


class EachPatch(Randomizable, Transform):
    """Apply `transform` to each (channels, depth, height, width) patch, with draws from our seed.

    A dictionary transform finds the patch under the key `image`.
    """

    def __init__(self, transform: Callable[[Any], Any]) -> None:
        self.transform = transform
        parts = transform.flatten().transforms if isinstance(transform, Compose) else [transform]
        self.keyed = any(isinstance(part, MapTransform) for part in parts)

    def __call__(self, batch: Batch) -> Batch:
        if isinstance(self.transform, Randomizable):
            self.transform.set_random_state(int(self.R.randint(2**31 - 1)))
        return {**batch, "image": torch.stack([*map(self._changed, batch["image"])])}

    def _changed(self, patch: Tensor) -> Tensor:
        changed = self.transform({"image": patch})["image"] if self.keyed else self.transform(patch)
        if getattr(changed, "shape", None) != patch.shape:
            raise InputError(
                f"{type(self.transform).__name__} does not keep a patch's shape, "
                f"{tuple(patch.shape)}. Use one that does, and set the size in image.patch.shape."
            )
        plain = changed.as_tensor() if isinstance(changed, MetaTensor) else changed
        return torch.as_tensor(plain, dtype=patch.dtype, device=patch.device)
