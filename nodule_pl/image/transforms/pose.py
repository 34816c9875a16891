"""Flips, resizing, rotation and shifting, as one resampling of the batch."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from monai.transforms import Randomizable, Transform
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation
from torch import Tensor
from torch.nn.functional import grid_sample

from nodule_pl.scans.sampling import PADDING_HU
from nodule_pl.training.batches import Batch


@dataclass(kw_only=True)
class RandPose(Randomizable, Transform):
    """Resample to the batch's largest box, reading the point `p` from `R F p / zoom + shift`.

    `p` is in millimetres from the centre, so anisotropic voxels are not sheared. `F` flips each
    axis with `flip_probability`. `R` is uniform over the turns about z, or over all rotations.
    """

    flip_probability: float
    rotation: Literal["none", "axial", "any"]
    zoom: tuple[float, float]
    shift_mm: float
    beyond: Literal["padding", "edge"]

    def __call__(self, batch: Batch) -> Batch:
        image = batch["image"]
        count, box = len(image), batch["box"].amax(dim=0).tolist()
        flips = np.where(self.R.random_sample((count, 1, 3)) < self.flip_probability, -1, 1)
        linear = self._rotations(count) * flips / self.R.uniform(*self.zoom, size=(count, 1, 1))
        shift_mm = self.R.uniform(-self.shift_mm, self.shift_mm, size=(count, 3, 1))

        # grid_sample counts in half extents, and orders its axes x, y, z.
        half_in_mm, half_out_mm = (
            (batch["spacing_mm"] * image.new_tensor(shape) / 2).flip(-1)
            for shape in (image.shape[2:], box)
        )
        affine = torch.cat(
            [image.new_tensor(linear) * half_out_mm[:, None], image.new_tensor(shift_mm)], dim=-1
        )
        return {**batch, "image": self._resample(image, affine / half_in_mm[..., None], box)}

    def _rotations(self, count: int) -> NDArray[np.float64]:
        if self.rotation == "any":
            # A normalised Gaussian quaternion is uniform over the rotations.
            return np.asarray(Rotation.from_quat(self.R.normal(size=(count, 4))).as_matrix())
        angles = self.R.uniform(0, 2 * np.pi, size=(count, 1)) * (self.rotation == "axial")
        return np.asarray(Rotation.from_euler("z", angles).as_matrix())

    def _resample(self, image: Tensor, affine: Tensor, box: list[int]) -> Tensor:
        read = _trilinear if self.rotation == "any" else _trilinear_by_slice
        if self.beyond == "edge":
            return read(image, affine, box, "border")
        return read(image - PADDING_HU, affine, box, "zeros") + PADDING_HU


def _trilinear(image: Tensor, affine: Tensor, box: list[int], beyond: str) -> Tensor:
    return grid_sample(image, _grid(affine, box), padding_mode=beyond, align_corners=False)


def _trilinear_by_slice(image: Tensor, affine: Tensor, box: list[int], beyond: str) -> Tensor:
    """The same, several times sooner, where slices stay parallel: within them, and then across."""
    in_plane = _grid(torch.cat([affine[:, :2, :2], affine[:, :2, 3:]], dim=-1), box[1:])
    slices = grid_sample(image[:, 0], in_plane, padding_mode=beyond, align_corners=False)
    depth = image.shape[2]
    places = ((_grid(affine[:, 2:, 2:], box[:1]) + 1) * depth - 1) / 2
    if beyond == "border":
        places = places.clamp(0, depth - 1)
    weights = (1 - (places - torch.arange(depth, device=image.device)).abs()).clamp(min=0)
    return (weights @ slices.flatten(2)).view(len(image), 1, *box)


def _grid(affine: Tensor, shape: list[int]) -> Tensor:
    """As `affine_grid`, for any number of axes, and with one product for the whole batch."""
    axes = [(2 * torch.arange(side, device=affine.device) + 1) / side - 1 for side in shape]
    points = [*torch.meshgrid(*axes, indexing="ij")[::-1], affine.new_ones(shape)]
    moved = affine.flatten(0, 1) @ torch.stack(points).flatten(1).to(affine.dtype)
    return moved.view(len(affine), len(shape), *shape).movedim(1, -1)
