"""The MONAI pipeline of training: a cached patch is augmented, and then finished as in scoring."""

from dataclasses import replace
from typing import Any

from monai.transforms import Compose

from nodule_pl.errors import InputError
from nodule_pl.image.preprocessing import Step, finishing_steps, scoring_pipeline, users_steps
from nodule_pl.image.settings import AugmentationSettings, FixedPatch, ModelSettings
from nodule_pl.image.transforms.acquisition import (
    RandNoise,
    RandSharpen,
    RandSmooth,
    RandThinSlices,
)
from nodule_pl.image.transforms.pose import RandPose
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


def image_pipeline(model: ModelSettings, settings: AugmentationSettings) -> Pipeline:
    """The nodule is posed first, and then scanned: slices, kernel and noise follow the scanner."""
    added, sigma_voxels = users_steps(settings.transforms.values()), settings.filter_sigma_voxels
    steps: list[Step] = [
        RandPose(
            flip_probability=settings.flip_probability,
            rotation=settings.rotation,
            zoom=settings.zoom,
            shift_mm=settings.shift_mm,
            beyond="padding" if isinstance(model.patch, FixedPatch) else "edge",
        ),
        RandThinSlices(settings.thinning_probability, settings.thinning_slice_mm),
        RandSmooth(settings.smoothing_probability, sigma_voxels),
        RandSharpen(settings.sharpening_probability, sigma_voxels, settings.sharpening_amount),
        RandNoise(settings.noise_probability, settings.noise_hu),
        *finishing_steps(model),
        *added,
    ]
    return replace(scoring_pipeline(model), training=_Steps(steps))
