"""From cached patches to the network's input, with no augmentation."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch

from nodule_pl.components import Component, build
from nodule_pl.image.grid import sampling_grid
from nodule_pl.image.patch_file import read_patch
from nodule_pl.image.settings import FixedPatch, ModelSettings, ScaledPatch
from nodule_pl.scans.sampling import PADDING_HU
from nodule_pl.training.batches import Batch, Example, Pipeline

Step = Callable[[Batch], Batch]


def scoring_pipeline(model: ModelSettings) -> Pipeline:
    return Pipeline(
        load=partial(load_patch, model.patch),
        collate=collate_patches,
        evaluation=partial(_in_turn, [centre_crop, *finishing_steps(model)]),
    )


def finishing_steps(model: ModelSettings) -> list[Step]:
    """From Hounsfield units in the patch's box, in training and in scoring alike."""
    own = users_steps(model.transforms.values())
    return [partial(windowed, model.windows_hu), partial(pad_box, model.patch.shape), *own]


def users_steps(transforms: Iterable[Component]) -> list[Step]:
    if not (built := [build(transform) for transform in transforms]):
        return []
    # Imported only now, since MONAI takes longer to import than a scan takes to score.
    from nodule_pl.image.transforms.each_patch import EachPatch

    return [EachPatch(transform) for transform in built]


def load_patch(settings: FixedPatch | ScaledPatch, row: dict[str, Any]) -> Example:
    """Take the row's `patch_hu` or read its `patch_file`, with its voxel size and box."""
    grid = sampling_grid(settings, row["diameter_mm"])
    patch = row["patch_hu"] if "patch_hu" in row else read_patch(row["patch_file"], grid.stored)
    return {
        "image": patch.hu,
        "shells": patch.shells,
        "box": grid.box,
        "spacing_mm": np.array(grid.spacing_mm, np.float32),
        "diameter_mm": np.float32(row["diameter_mm"]),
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


def centre_crop(batch: Batch) -> Batch:
    """Crop to the batch's largest box, without the room that only augmentation needs."""
    middle = centred(batch["box"].amax(dim=0).tolist(), batch["image"].shape[2:])
    return {**batch, "image": batch["image"][:, :, *middle]}


def windowed(windows_hu: Sequence[tuple[float, float]], batch: Batch) -> Batch:
    """One channel for each `(low, high)`: `(HU - low) / (high - low)`, clipped to [0, 1]."""
    channels = [(batch["image"] - low) / (high - low) for low, high in windows_hu]
    return {**batch, "image": torch.cat(channels, dim=1).clamp_(0, 1)}


def pad_box(shape: tuple[int, ...], batch: Batch) -> Batch:
    """The paper's padding: each patch's own box, in the middle of zeros of `shape`."""
    image, boxes = batch["image"], batch["box"].tolist()
    if all(tuple(box) == shape for box in boxes):
        return batch
    padded = image.new_zeros(*image.shape[:2], *shape)
    for patch, source, box in zip(padded, image, boxes, strict=True):
        patch[:, *centred(box, shape)] = source[:, *centred(box, source.shape[1:])]
    return {**batch, "image": padded}


def centred(inner: Any, outer: Any) -> tuple[slice, ...]:
    """Where a block of shape `inner` lies in the middle of one of shape `outer`."""
    return tuple(
        slice((whole - part) // 2, (whole + part) // 2)
        for part, whole in zip(inner, outer, strict=True)
    )


def _in_turn(steps: list[Step], batch: Batch) -> Batch:
    for step in steps:
        batch = step(batch)
    return batch
