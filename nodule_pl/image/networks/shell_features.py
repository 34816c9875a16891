"""The statistics of `image/shells.py`, on scales that suit a network."""

import torch
from torch import Tensor

from nodule_pl.image.shells import PERCENTILES, SHAPE

SHELL_FEATURES = SHAPE[0] * SHAPE[1]
# The middle and half the width of the range in which a density tells most.
TISSUE_HU, CALCIUM_HU = (-200, 700), (200, 400)
BRIGHT = slice(PERCENTILES.index(75), PERCENTILES.index(95) + 1)
# Below this, a spread or a gradient is only noise.
NOISE_HU = 20


def shell_features(shells: Tensor) -> Tensor:
    densities, spreads = shells.split(len(PERCENTILES), dim=-1)
    scaled = [_squashed(densities, *TISSUE_HU), (spreads + NOISE_HU).log()]
    return torch.cat(scaled, dim=-1).flatten(1)


def calcium_sign(shells: Tensor) -> Tensor:
    """How bright the brighter voxels of the centre are."""
    return _squashed(shells[:, 0, BRIGHT].mean(dim=1), *CALCIUM_HU)


def _squashed(hu: Tensor, middle: float, half_width: float) -> Tensor:
    return 2 * ((hu - middle) / half_width).tanh()
