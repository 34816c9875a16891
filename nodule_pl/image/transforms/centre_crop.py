"""Cutting away the room that only augmentation needs."""

from monai.transforms import Transform

from nodule_pl.training.datamodule import Batch


class CentreCrop(Transform):
    def __init__(self, shape: tuple[int, ...]) -> None:
        self.shape = shape

    def __call__(self, batch: Batch) -> Batch:
        image = batch["image"]
        for axis, side in enumerate(self.shape, start=2):
            image = image.narrow(axis, (image.shape[axis] - side) // 2, side)
        return {**batch, "image": image}
