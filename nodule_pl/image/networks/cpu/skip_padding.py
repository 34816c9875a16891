"""Running convolutional layers on zero-padded patches without computing the padding.

Each feature map is the map that an empty patch would give (the background), plus a difference that
is zero outside a box round the nodule. Convolution is linear, so it acts on the two apart, and the
box grows by a voxel each time. The background is the same for every patch, and constant except
near the faces, so a block of a few voxels stands for it. Batch statistics and the final average
count each of its voxels as often as it occurs. The result is the dense network's, not an estimate.
"""

from dataclasses import dataclass
from math import prod

import torch
from torch import Tensor, nn
from torch.nn.functional import max_pool3d, pad

from nodule_pl.image.networks.blocks import guarded_conv3d

Box = list[tuple[int, int]]  # For each axis, the first voxel and the one after the last.
SPACE = (2, 3, 4)


@dataclass(frozen=True)
class Background:
    """`block` has `rim` voxels from each face, and between them one that stands for the rest."""

    block: Tensor
    shape: tuple[int, ...]

    @property
    def rim(self) -> int:
        return self.block.shape[-1] // 2

    def within(self, box: Box) -> Tensor:
        """Its values in `box`. An axis along which they do not change has length 1."""
        values = self.block
        for axis, (start, stop), side in zip(SPACE, box, self.shape, strict=True):
            if self.rim <= start and stop <= side - self.rim:
                values = values.narrow(axis, self.rim, 1)
            else:
                values = values.index_select(axis, _places(self.rim, side)[start:stop])
        return values

    def resized(self, side: int) -> Tensor:
        """The background of a smaller cube."""
        block = self.block
        for axis in SPACE:
            block = block.index_select(axis, _places(self.rim, side))
        return block

    def total(self, values: Tensor) -> Tensor:
        """Per channel, the sum over the whole map of `values`, which are shaped like `block`."""
        counts = [_places(self.rim, side).bincount().to(values.dtype) for side in self.shape]
        with torch.autocast("cpu", enabled=False):
            return values[0] @ counts[2] @ counts[1] @ counts[0]


@dataclass(frozen=True)
class PaddedBatch:
    """Patch `i` is the background plus `differences[i]`, which lies in `boxes[i]`."""

    background: Background
    differences: list[Tensor]
    boxes: list[Box]

    @classmethod
    def of(cls, image: Tensor) -> "PaddedBatch":
        boxes = [_bounding_box(patch) for patch in image.detach()]
        differences = [
            patch[None, :, *(slice(*span) for span in box)]
            for patch, box in zip(image, boxes, strict=True)
        ]
        empty = image.new_zeros(1, image.shape[1], 1, 1, 1)
        return cls(Background(empty, tuple(image.shape[2:])), differences, boxes)

    @property
    def filled_share(self) -> float:
        filled = sum(prod(difference.shape[2:]) for difference in self.differences)
        return filled / (len(self.boxes) * prod(self.background.shape))

    def convolve(self, weight: Tensor) -> "PaddedBatch":
        """A 3×3×3 kernel with a padding of 1 and no bias."""
        shape = self.background.shape
        block = guarded_conv3d(
            self.background.resized(2 * self.background.rim + 3), weight, padding=1
        )
        differences, boxes = [], []
        for difference, box in zip(self.differences, self.boxes, strict=True):
            grown = [
                (max(start - 1, 0), min(stop + 1, side))
                for (start, stop), side in zip(box, shape, strict=True)
            ]
            spread = guarded_conv3d(
                difference.contiguous(memory_format=torch.channels_last_3d), weight, padding=2
            )
            inside = (
                slice(new - old + 1, stop - old + 1)
                for (new, stop), (old, _) in zip(grown, box, strict=True)
            )
            differences.append(spread[:, :, *inside].to(weight.dtype))
            boxes.append(grown)
        return PaddedBatch(Background(block.to(weight.dtype), shape), differences, boxes)

    def normalise_and_rectify(self, norm: nn.BatchNorm3d) -> "PaddedBatch":
        mean, variance = (
            self._batch_statistics(norm) if norm.training else (norm.running_mean, norm.running_var)
        )
        assert mean is not None
        assert variance is not None
        scale = (norm.weight * torch.rsqrt(variance + norm.eps)).view(-1, 1, 1, 1)
        centred = self.background.block - mean.view(-1, 1, 1, 1)
        block = centred * scale + norm.bias.view(-1, 1, 1, 1)
        background = Background(block, self.background.shape)
        differences = []
        for difference, box in zip(self.differences, self.boxes, strict=True):
            beneath = background.within(box)
            differences.append(torch.addcmul(beneath, difference, scale).relu_() - beneath.relu())
        return PaddedBatch(Background(block.relu(), background.shape), differences, self.boxes)

    def max_pool(self) -> "PaddedBatch":
        """A 2×2×2 window with a stride of 2."""
        rim = -(-self.background.rim // 2)
        halved = tuple(side // 2 for side in self.background.shape)
        pooled = Background(max_pool3d(self.background.resized(2 * (2 * rim + 1)), 2), halved)
        differences, boxes = [], []
        for difference, box in zip(self.differences, self.boxes, strict=True):
            even = [(start - start % 2, stop + stop % 2) for start, stop in box]
            padding = [edge % 2 for span in reversed(box) for edge in span]
            values = pad(difference, padding) + self.background.within(even)
            boxes.append([(start // 2, stop // 2) for start, stop in even])
            differences.append(max_pool3d(values, 2) - pooled.within(boxes[-1]))
        return PaddedBatch(pooled, differences, boxes)

    def average(self) -> Tensor:
        """(batch, channels): global average pooling."""
        sums = torch.cat([difference.sum(dim=SPACE) for difference in self.differences])
        return (sums + self.background.total(self.background.block)) / prod(self.background.shape)

    def _batch_statistics(self, norm: nn.BatchNorm3d) -> tuple[Tensor, Tensor]:
        """As `BatchNorm3d` computes them, updating its running averages too."""
        count, voxels = len(self.boxes), prod(self.background.shape)
        mean = self.average().mean(dim=0)
        centred = Background(self.background.block - mean.view(-1, 1, 1, 1), self.background.shape)
        squares = count * centred.total(centred.block.square())
        for difference, box in zip(self.differences, self.boxes, strict=True):
            added = difference * (difference + 2 * centred.within(box))
            squares = squares + added.sum(dim=(0, *SPACE))
        with torch.no_grad():
            unbiased = squares / (count * voxels - 1)
            for name, value in (("running_mean", mean), ("running_var", unbiased)):
                norm.get_buffer(name).lerp_(value, norm.momentum or 0)
            norm.get_buffer("num_batches_tracked").add_(1)
        return mean, squares / (count * voxels)


def _places(rim: int, side: int) -> Tensor:
    """For each voxel along an axis, the voxel of a background's block that stands for it."""
    voxels = torch.arange(side)
    return voxels.clamp(max=rim) + (voxels - (side - rim - 1)).clamp(min=0)


def _bounding_box(patch: Tensor) -> Box:
    filled = (patch != 0).any(dim=0)
    box = []
    for others in [(1, 2), (0, 2), (0, 1)]:
        places = filled.any(dim=others).nonzero().flatten().tolist() or [0]
        box.append((places[0], places[-1] + 1))
    return box
