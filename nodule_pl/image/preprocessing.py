"""From a cached patch to the network's input, with no augmentation."""

from collections.abc import Callable, Iterable
from functools import partial

from nodule_pl.components import Component, build
from nodule_pl.image.settings import ModelSettings
from nodule_pl.image.transforms.centre_crop import CentreCrop
from nodule_pl.image.transforms.load_patch import LoadPatch, collate_patches
from nodule_pl.image.transforms.pad_box import PadBox
from nodule_pl.image.transforms.windows import Windows
from nodule_pl.training.batches import Batch, ScoringPipeline

Step = Callable[[Batch], Batch]


def scoring_pipeline(model: ModelSettings) -> ScoringPipeline:
    return ScoringPipeline(
        load=LoadPatch(model.patch),
        evaluation=partial(_in_turn, [CentreCrop(), *finishing_steps(model)]),
        collate=collate_patches,
    )


def finishing_steps(model: ModelSettings) -> list[Step]:
    """From Hounsfield units in the patch's box, in training and in scoring alike."""
    own = users_steps(model.transforms.values())
    return [Windows(model.windows_hu), PadBox(model.patch.shape), *own]


def users_steps(transforms: Iterable[Component]) -> list[Step]:
    if not (built := [build(transform) for transform in transforms]):
        return []
    # Imported only now, since MONAI takes longer to import than a scan takes to score.
    from nodule_pl.image.transforms.each_patch import EachPatch

    return [EachPatch(transform) for transform in built]


def _in_turn(steps: list[Step], batch: Batch) -> Batch:
    for step in steps:
        batch = step(batch)
    return batch
