"""A 3×3×3 convolution in an eighth of the multiplications (Lavin and Gray 2016, F(4, 3)).

Along an axis, 4 outputs are `AFTER @ ((KERNEL @ w) * (BEFORE @ x))` for 6 inputs `x`. In three
dimensions that is 216 products for 64 outputs, in place of 1,728.
"""

from functools import cache
from math import prod

import numpy as np
import torch
from torch import Tensor

TILE, POINTS = 4, 6
# Where the polynomials are evaluated, besides infinity. These keep rounding errors small.
ROOTS = (0, 0.65, -0.65, 1.5, -1.5)


def _evaluation(terms: int) -> np.ndarray:
    return np.vstack([np.vander(ROOTS, terms, increasing=True), np.eye(terms)[-1]])


BEFORE, KERNEL, AFTER = np.linalg.inv(_evaluation(POINTS)).T, _evaluation(3), _evaluation(TILE).T


def pays(features: Tensor) -> bool:
    """It beats a CPU's own fp32 convolution on small maps with many channels, and only there."""
    count, channels, *sides = features.shape
    return (
        features.device.type == "cpu"
        and not torch.is_autocast_enabled("cpu")
        and channels >= 32
        and all(side % TILE == 0 for side in sides)
        and prod(sides) <= 16**3 <= count * prod(sides)
    )


def winograd_conv3d(features: Tensor, weight: Tensor) -> Tensor:
    """As `conv3d` with a padding of 1 and no bias. Each side must be a multiple of 4."""
    count, inputs, *sides = features.shape
    tiles = [side // TILE for side in sides]
    kernel = _along_axes(weight.permute(2, 3, 4, 1, 0), [weight.new_tensor(KERNEL)] * 3)
    spread = _along_axes(
        features.permute(2, 3, 4, 0, 1), [features.new_tensor(_before(side)) for side in sides]
    )
    spread = spread.view(tiles[0], POINTS, tiles[1], POINTS, tiles[2], POINTS, count, inputs)
    spread = spread.permute(1, 3, 5, 0, 2, 4, 6, 7).reshape(POINTS**3, -1, inputs)
    products = spread @ kernel.flatten(0, 2)
    tiled = _along_axes(products.view(POINTS, POINTS, POINTS, -1), [weight.new_tensor(AFTER)] * 3)
    tiled = tiled.view(TILE, TILE, TILE, *tiles, count, -1).permute(6, 3, 0, 4, 1, 5, 2, 7)
    return tiled.reshape(count, *sides, -1).permute(0, 4, 1, 2, 3)


@cache
def _before(side: int) -> np.ndarray:
    """`BEFORE` for every tile of an axis at once, with the zero padding left out."""
    matrix = np.zeros((side // TILE, POINTS, side + 2))
    for tile, rows in enumerate(matrix):
        rows[:, tile * TILE : tile * TILE + POINTS] = BEFORE
    return matrix.reshape(-1, side + 2)[:, 1:-1]


def _along_axes(values: Tensor, matrices: list[Tensor]) -> Tensor:
    """Apply one matrix to each of the first three axes."""
    rest, done = values.shape[3:], 1
    for matrix in matrices:
        values = torch.bmm(matrix.expand(done, -1, -1), values.reshape(done, matrix.shape[1], -1))
        done *= len(matrix)
    return values.view(*map(len, matrices), *rest)
