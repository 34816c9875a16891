"""Changing the slice thickness by thinning out slices."""

import torch
from torch import Tensor

from nodule_pl.image.transforms.per_patch import RandPerPatch


class RandThinSlices(RandPerPatch):
    """Keep slices about `slice_mm` apart, from a random start, and interpolate between them."""

    def __init__(self, probability: float, slice_mm: tuple[float, float]) -> None:
        super().__init__(probability)
        self.slice_mm = slice_mm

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
