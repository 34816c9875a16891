"""The MONAI pipelines from a cached patch to the network's input."""

from monai.transforms import Compose, Transform

from nodule_pl.image.settings import AugmentationSettings, FixedPatch, ModelSettings, ScaledPatch
from nodule_pl.image.transforms.centre_crop import CentreCrop
from nodule_pl.image.transforms.gaussian import RandSharpen, RandSmooth
from nodule_pl.image.transforms.load_patch import LoadPatch, collate_patches
from nodule_pl.image.transforms.noise import RandNoise
from nodule_pl.image.transforms.pad_box import PadBox
from nodule_pl.image.transforms.pose import RandPose
from nodule_pl.image.transforms.thinning import RandThinSlices
from nodule_pl.image.transforms.windows import Windows
from nodule_pl.training.datamodule import Pipeline


def image_pipeline(
    model: ModelSettings, augmentation: AugmentationSettings | None = None
) -> Pipeline:
    finish = [Windows(model.windows_hu), PadBox(model.patch.shape)]
    training = _augmentations(augmentation, model.patch) if augmentation else [CentreCrop()]
    return Pipeline(
        load=Compose([LoadPatch(model.patch)]),
        training=Compose([*training, *finish]),
        evaluation=Compose([CentreCrop(), *finish]),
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
