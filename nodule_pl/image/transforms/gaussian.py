"""Smoothing and sharpening with a Gaussian filter."""

import torch
from torch import Tensor

from nodule_pl.image.transforms.per_patch import RandPerPatch


def gaussian_blur(image: Tensor, sigma_voxels: Tensor) -> Tensor:
    """Blur each patch with its own sigma, as one matrix product per axis.

    Each row of weights sums to 1, so the edges neither darken nor brighten.
    """

    def weights(length: int) -> Tensor:
        place = torch.arange(length, device=image.device)
        exponent = -0.5 * ((place[:, None] - place) / sigma_voxels.view(-1, 1, 1)) ** 2
        # Vanishing weights would be denormal numbers, which a CPU multiplies very slowly.
        return exponent.masked_fill(exponent < -16, -torch.inf).softmax(dim=-1)

    count, _, depth, height, width = image.shape
    blurred = image.reshape(count, -1, width) @ weights(width).mT
    blurred = weights(height)[:, None] @ blurred.view(count, depth, height, width)
    return (weights(depth) @ blurred.view(count, depth, -1)).view(image.shape)


class RandSmooth(RandPerPatch):
    """`G(x)`, like a softer reconstruction kernel."""

    def __init__(self, probability: float, sigma_voxels: tuple[float, float]) -> None:
        super().__init__(probability)
        self.sigma_voxels = sigma_voxels

    def change(self, image: Tensor, spacing_mm: Tensor) -> Tensor:
        return gaussian_blur(image, self.draw(self.sigma_voxels, image))


class RandSharpen(RandSmooth):
    """The unsharp mask `x + amount * (x - G(x))`, like a lung kernel."""

    def __init__(
        self, probability: float, sigma_voxels: tuple[float, float], amount: tuple[float, float]
    ) -> None:
        super().__init__(probability, sigma_voxels)
        self.amount = amount

    def change(self, image: Tensor, spacing_mm: Tensor) -> Tensor:
        return image + self.draw(self.amount, image) * (image - super().change(image, spacing_mm))
