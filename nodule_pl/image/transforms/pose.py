"""Flips, resizing, rotation and shifting, as one resampling of the batch."""

from typing import Literal

import numpy as np
import torch
from monai.transforms import Randomizable, Transform
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation
from torch import Tensor
from torch.nn.functional import affine_grid, grid_sample

from nodule_pl.scans.sampling import PADDING_HU
from nodule_pl.training.batches import Batch


class RandPose(Randomizable, Transform):
    """Resample to the batch's largest box, reading the point `p` from `R F p / zoom + shift`.

    `p` is in millimetres from the centre, so anisotropic voxels are not sheared. `F` flips each
    axis with `flip_probability`. `R` is uniform over the turns about z, or over all rotations.
    """

    def __init__(
        self,
        *,
        flip_probability: float,
        rotation: Literal["none", "axial", "any"],
        zoom: tuple[float, float],
        shift_mm: float,
        beyond: Literal["padding", "edge"],
    ) -> None:
        if min(zoom) <= 0:
            raise ValueError(f"zoom is {zoom}. Give positive factors, such as (0.9, 1.1).")
        self.flip_probability, self.rotation = flip_probability, rotation
        self.zoom, self.shift_mm, self.beyond = zoom, shift_mm, beyond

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
        grid = affine_grid(affine, [len(image), 1, *box], align_corners=False)
        if self.beyond == "edge":
            return grid_sample(image, grid, padding_mode="border", align_corners=False)
        return grid_sample(image - PADDING_HU, grid, align_corners=False) + PADDING_HU
