"""The MONAI pipelines from a cached patch to the network's input."""

from typing import Any

from monai.transforms import Compose, Transform

from nodule_pl.components import build
from nodule_pl.errors import InputError
from nodule_pl.image.settings import AugmentationSettings, FixedPatch, ModelSettings, ScaledPatch
from nodule_pl.image.transforms.centre_crop import CentreCrop
from nodule_pl.image.transforms.each_patch import EachPatch
from nodule_pl.image.transforms.gaussian import RandSharpen, RandSmooth
from nodule_pl.image.transforms.load_patch import LoadPatch, collate_patches
from nodule_pl.image.transforms.noise import RandNoise
from nodule_pl.image.transforms.pad_box import PadBox
from nodule_pl.image.transforms.pose import RandPose
from nodule_pl.image.transforms.thinning import RandThinSlices
from nodule_pl.image.transforms.windows import Windows
from nodule_pl.training.datamodule import Pipeline


class _Steps(Compose):
    """MONAI wraps every error in its own, which would hide a message that is meant for the user."""

    def __call__(self, batch: Any) -> Any:  # type: ignore[override]
        try:
            return super().__call__(batch)
        except RuntimeError as error:
            if isinstance(error.__cause__, InputError):
                raise error.__cause__ from None
            raise


def image_pipeline(
    model: ModelSettings, augmentation: AugmentationSettings | None = None
) -> Pipeline:
    finish: list[Transform] = [Windows(model.windows_hu), PadBox(model.patch.shape)]
    finish += [EachPatch(build(transform)) for transform in model.transforms.values()]
    added = augmentation.transforms.values() if augmentation else []
    training = _augmentations(augmentation, model.patch) if augmentation else [CentreCrop()]
    return Pipeline(
        load=Compose([LoadPatch(model.patch)]),
        training=_Steps([*training, *finish, *(EachPatch(build(one)) for one in added)]),
        evaluation=_Steps([CentreCrop(), *finish]),
        collate=collate_patches,
    )


def _augmentations(
    settings: AugmentationSettings, patch: FixedPatch | ScaledPatch
) -> list[Transform]:
    """The nodule is posed first, and then scanned: slices, kernel and noise follow the scanner."""
    return [
        RandPose(
            flip_probability=settings.flip_probability,
            rotation=settings.rotation,
            zoom=settings.zoom,
            shift_mm=settings.shift_mm,
            beyond="padding" if isinstance(patch, FixedPatch) else "edge",
        ),
        RandThinSlices(settings.thinning_probability, settings.thinning_slice_mm),
        RandSmooth(settings.smoothing_probability, settings.filter_sigma_voxels),
        RandSharpen(
            settings.sharpening_probability,
            settings.filter_sigma_voxels,
            settings.sharpening_amount,
        ),
        RandNoise(settings.noise_probability, settings.noise_hu),
    ]
