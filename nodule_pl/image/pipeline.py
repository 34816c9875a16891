"""The MONAI pipeline of training: a cached patch is augmented, and then finished as in scoring."""

from typing import Any

from monai.transforms import Compose, Transform

from nodule_pl.errors import InputError
from nodule_pl.image.preprocessing import finishing_steps, scoring_pipeline, users_steps
from nodule_pl.image.settings import AugmentationSettings, FixedPatch, ModelSettings, ScaledPatch
from nodule_pl.image.transforms.centre_crop import CentreCrop
from nodule_pl.image.transforms.gaussian import RandSharpen, RandSmooth
from nodule_pl.image.transforms.noise import RandNoise
from nodule_pl.image.transforms.pose import RandPose
from nodule_pl.image.transforms.thinning import RandThinSlices
from nodule_pl.training.batches import Pipeline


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
    added = users_steps(augmentation.transforms.values() if augmentation else [])
    posing = _augmentations(augmentation, model.patch) if augmentation else [CentreCrop()]
    training = _Steps([*posing, *finishing_steps(model), *added])
    return Pipeline(**vars(scoring_pipeline(model)), training=training)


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
