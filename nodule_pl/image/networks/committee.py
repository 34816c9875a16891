"""Several of our networks that answer as one, as the shipped model's do."""

from typing import Any

import torch
from pydantic import PositiveInt, validate_call
from torch import Tensor, nn

from nodule_pl.image.networks.polar import PolarNetwork


class Committee(nn.Module):
    """The mean logits of `size` polar networks. `member` holds the arguments of each."""

    @validate_call
    def __init__(
        self,
        *,
        in_channels: int,
        class_names: list[str],
        patch_shape: tuple[int, int, int],
        size: PositiveInt,
        member: dict[str, Any],
    ) -> None:
        super().__init__()
        self.members = nn.ModuleList(
            PolarNetwork(
                in_channels=in_channels, class_names=class_names, patch_shape=patch_shape, **member
            )
            for _ in range(size)
        )

    def forward(
        self, image: Tensor, spacing_mm: Tensor, diameter_mm: Tensor, shells: Tensor
    ) -> Tensor:
        logits = [member(image, spacing_mm, diameter_mm, shells) for member in self.members]
        return torch.stack(logits).mean(dim=0)
