"""The paper's zero padding."""

from nodule_pl.image.transforms.load_patch import centred
from nodule_pl.training.batches import Batch


class PadBox:
    """Put each patch's own box in the middle of zeros of `shape`."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.shape = shape

    def __call__(self, batch: Batch) -> Batch:
        image, boxes = batch["image"], batch["box"].tolist()
        if all(tuple(box) == self.shape for box in boxes):
            return batch
        padded = image.new_zeros(*image.shape[:2], *self.shape)
        for patch, source, box in zip(padded, image, boxes, strict=True):
            patch[:, *centred(box, self.shape)] = source[:, *centred(box, source.shape[1:])]
        return {**batch, "image": padded}
