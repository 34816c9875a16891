"""Augmentations that imitate another acquisition: its slice thickness, kernel and noise."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
import torch
from monai.transforms import Randomizable, Transform
from torch import Tensor

from nodule_pl.scans.sampling import PADDING_HU
from nodule_pl.training.batches import Batch


@dataclass
class RandPerPatch(Randomizable, Transform):
    """Apply `change` to each patch with `probability`. Patches are (batch, 1, D, H, W), in HU."""

    probability: float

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


@dataclass
class RandThinSlices(RandPerPatch):
    """Keep slices about `slice_mm` apart, from a random start, and interpolate between them."""

    slice_mm: tuple[float, float]

    def change(self, image: Tensor, spacing_mm: Tensor) -> Tensor:
        count, _, depth = image.shape[:3]
        stride = self.draw(self.slice_mm, image).view(count, 1) / spacing_mm[:, :1]
        stride = stride.round().clamp(1, depth)
        start = (self.draw((0, 1), image).view(count, 1) * stride).floor()
        place = torch.arange(depth, device=image.device)
        kept = (place - start) % stride == 0
        nearness = (1 - (place[:, None] - place).abs() / stride[..., None]).clamp(min=0)
        weights = nearness * kept[:, None]
        weights /= weights.sum(dim=-1, keepdim=True)
        return (weights @ image.reshape(count, depth, -1)).view(image.shape)


@dataclass
class RandSmooth(RandPerPatch):
    """`G(x)`, like a softer reconstruction kernel."""

    sigma_voxels: tuple[float, float]

    def change(self, image: Tensor, spacing_mm: Tensor) -> Tensor:
        return gaussian_blur(image, self.draw(self.sigma_voxels, image))


@dataclass
class RandSharpen(RandSmooth):
    """The unsharp mask `x + amount * (x - G(x))`, like a lung kernel."""

    amount: tuple[float, float]

    def change(self, image: Tensor, spacing_mm: Tensor) -> Tensor:
        return image + self.draw(self.amount, image) * (image - super().change(image, spacing_mm))


@dataclass
class RandNoise(RandPerPatch):
    """Add white noise with a deviation drawn from `deviation_hu`. Padding stays padding."""

    deviation_hu: tuple[float, float]

    def change(self, image: Tensor, spacing_mm: Tensor) -> Tensor:
        generator = torch.Generator(image.device).manual_seed(int(self.R.randint(2**31 - 1)))
        noise = torch.randn(image.shape, generator=generator, device=image.device)
        return image + noise * self.draw(self.deviation_hu, image) * (image > PADDING_HU + 1)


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
