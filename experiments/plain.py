"""The baseline for `make bench`: the same networks and augmentations, written the ordinary way.

fp32, the default memory layout, MONAI's own transforms on one patch at a time, patches in memory.
"""

from copy import deepcopy
from unittest.mock import patch

import numpy as np
import torch
from monai import transforms
from torch import nn

from nodule_pl.image.grid import sampling_grid
from nodule_pl.image.networks.table_one import TableOneNetwork
from nodule_pl.image.preprocessing import centred
from nodule_pl.image.settings import FixedPatch, ImageSettings
from nodule_pl.scans.sampling import PADDING_HU


class PlainNetwork(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = deepcopy(network).to(memory_format=torch.contiguous_format)

    def forward(self, image, spacing_mm, diameter_mm, shells):
        if isinstance(self.network, TableOneNetwork):
            with patch("nodule_pl.image.networks.blocks.pays", return_value=False):
                return self.network.layers(image)
        return self.network(image, spacing_mm, diameter_mm, shells)


class PlainPatches(torch.utils.data.Dataset):
    """`rows` are the product's `Rows`. A fixed patch is padded once, before training."""

    def __init__(self, rows, settings: ImageSettings, *, augment: bool, seed: int = 0) -> None:
        self.settings, self.examples = settings, [rows[row] for row in range(len(rows))]
        for example in self.examples:
            hu = example.pop("image").astype(np.float32)
            if isinstance(settings.patch, FixedPatch):
                box = sampling_grid(settings.patch, float(example["diameter_mm"])).box
                padded = np.full(settings.patch.shape, PADDING_HU, np.float32)
                padded[centred(box, padded.shape)] = hu[centred(box, hu.shape)]
                hu = padded
            example["image"] = torch.from_numpy(hu)[None]
        steps = (
            _augmentations(settings)
            if augment
            else [transforms.CenterSpatialCrop(settings.patch.shape)]
        )
        self.transform = transforms.Compose(steps).set_random_state(seed)

    def __len__(self) -> int:
        return len(self.examples)

    def __getitem__(self, row: int):
        example = self.examples[row]
        hu = torch.as_tensor(self.transform(example["image"])).as_subclass(torch.Tensor)
        windows = [
            ((hu - low) / (high - low)).clamp(0, 1) for low, high in self.settings.windows_hu
        ]
        return {**example, "image": torch.cat(windows)}


def _augmentations(settings: ImageSettings) -> list:
    each, shape = settings.augmentation, settings.patch.shape
    sigma = each.filter_sigma_voxels
    turns = {"none": (0, 0, 0), "axial": (np.pi, 0, 0), "any": (np.pi,) * 3}[each.rotation]
    return [
        *(transforms.RandFlip(each.flip_probability, axis) for axis in range(3)),
        transforms.RandAffine(
            1,
            rotate_range=turns,
            translate_range=(each.shift_mm,) * 3,
            scale_range=[tuple(zoom - 1 for zoom in each.zoom)] * 3,
            spatial_size=shape,
            padding_mode="border",
            cache_grid=True,
        ),
        transforms.RandLambda(_thin_slices, each.thinning_probability),
        transforms.RandGaussianSmooth(sigma, sigma, sigma, each.smoothing_probability),
        transforms.RandGaussianSharpen(
            *[sigma] * 3,
            *[sigma[0]] * 3,
            alpha=each.sharpening_amount,
            prob=each.sharpening_probability,
        ),
        transforms.RandGaussianNoise(each.noise_probability, std=each.noise_hu[1]),
    ]


def _thin_slices(hu):
    return nn.functional.interpolate(hu[None, :, ::2], hu.shape[1:], mode="trilinear")[0]
