"""From a cached file to one example."""

from typing import Any

import numpy as np
import torch
from monai.transforms import Transform

from nodule_pl.errors import InputError
from nodule_pl.image.grid import sampling_grid, stored_shape
from nodule_pl.image.settings import FixedPatch, ScaledPatch
from nodule_pl.image.transforms.sample_patch import PADDING_HU


class LoadPatch(Transform):
    """Read the row's `patch_file`, and pad it evenly to the stored shape."""

    def __init__(self, patch: FixedPatch | ScaledPatch) -> None:
        self.patch = patch
        self.shape = stored_shape(patch)

    def __call__(self, data: dict[str, Any]) -> dict[str, torch.Tensor]:
        try:
            hu = np.load(data["patch_file"])
        except (ValueError, EOFError) as error:
            raise InputError(
                f"{data['patch_file']} is damaged. Delete it and run again."
            ) from error
        if hu.shape != self.shape:
            padding = [
                ((full - held) // 2,) * 2 for full, held in zip(self.shape, hu.shape, strict=True)
            ]
            hu = np.pad(hu, padding, constant_values=PADDING_HU)
        spacing_mm = sampling_grid(self.patch, data["diameter_mm"]).spacing_mm
        return {
            "image": torch.from_numpy(hu.astype(np.float32))[None],
            "spacing_mm": torch.tensor(spacing_mm, dtype=torch.float32),
            "diameter_mm": torch.tensor(data["diameter_mm"], dtype=torch.float32),
        }
