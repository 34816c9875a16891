"""Cutting away the room that only augmentation needs."""

from nodule_pl.image.transforms.load_patch import centred
from nodule_pl.training.batches import Batch


class CentreCrop:
    """Crop to the batch's largest box."""

    def __call__(self, batch: Batch) -> Batch:
        middle = centred(batch["box"].amax(dim=0).tolist(), batch["image"].shape[2:])
        return {**batch, "image": batch["image"][:, :, *middle]}
