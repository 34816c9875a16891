"""Gaussian noise."""

import torch
from torch import Tensor

from nodule_pl.image.transforms.per_patch import RandPerPatch
from nodule_pl.scans.sampling import PADDING_HU


class RandNoise(RandPerPatch):
    """Add white noise with a deviation drawn from `deviation_hu`. Padding stays padding."""

    def __init__(self, probability: float, deviation_hu: tuple[float, float]) -> None:
        super().__init__(probability)
        self.deviation_hu = deviation_hu

    def change(self, image: Tensor, spacing_mm: Tensor) -> Tensor:
        generator = torch.Generator(image.device).manual_seed(int(self.R.randint(2**31 - 1)))
        noise = torch.randn(image.shape, generator=generator, device=image.device)
        return image + noise * self.draw(self.deviation_hu, image) * (image > PADDING_HU + 1)
