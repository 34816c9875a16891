"""From cached files to a batch."""

from typing import Any

import numpy as np
import torch

from nodule_pl.image.grid import sampling_grid
from nodule_pl.image.patch_file import read_patch
from nodule_pl.image.settings import FixedPatch, ScaledPatch
from nodule_pl.scans.sampling import PADDING_HU
from nodule_pl.training.batches import Batch, Example


class LoadPatch:
    """Take the row's `patch_hu` or read its `patch_file`, with its voxel size and box."""

    def __init__(self, patch: FixedPatch | ScaledPatch) -> None:
        self.patch = patch

    def __call__(self, data: dict[str, Any]) -> Example:
        grid = sampling_grid(self.patch, data["diameter_mm"])
        is_given = "patch_hu" in data
        patch = data["patch_hu"] if is_given else read_patch(data["patch_file"], grid.stored)
        return {
            "image": patch.hu,
            "shells": patch.shells,
            "box": grid.box,
            "spacing_mm": np.array(grid.spacing_mm, np.float32),
            "diameter_mm": np.float32(data["diameter_mm"]),
        }


def collate_patches(examples: list[Example]) -> Batch:
    """Patches are padded only to the batch's largest, so augmentation does not work on padding."""
    shape = np.max([example["image"].shape for example in examples], axis=0)
    images = np.full((len(examples), 1, *shape), PADDING_HU, np.float32)
    for image, example in zip(images, examples, strict=True):
        image[0][centred(example["image"].shape, shape)] = example["image"]
    others = examples[0].keys() - {"image"}
    batch = {
        key: torch.from_numpy(np.array([example[key] for example in examples])) for key in others
    }
    return {**batch, "image": torch.from_numpy(images)}


def centred(inner: Any, outer: Any) -> tuple[slice, ...]:
    """Where a block of shape `inner` lies in the middle of one of shape `outer`."""
    return tuple(
        slice((whole - part) // 2, (whole + part) // 2)
        for part, whole in zip(inner, outer, strict=True)
    )
