"""How patches are cut and augmented, and which network reads them."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from nodule_pl.components import TARGET, Component, Components
from nodule_pl.settings import Probability, Settings
from nodule_pl.training.settings import OptimiserSettings

Side = Annotated[int, Field(ge=4, le=256)]
Shape = tuple[Side, Side, Side]  # depth, height, width
Range = tuple[PositiveFloat, PositiveFloat]
# How far a patch may move from the given centre to the middle of the nodule.
Recentring = Annotated[float, Field(ge=0, le=5)]


class FixedPatch(Settings):
    """The paper's patch: a box round the nodule, in isotropic voxels, padded to `shape`."""

    kind: Literal["fixed"] = "fixed"
    shape: Shape
    spacing_mm: PositiveFloat
    margin_mm: NonNegativeFloat
    recentre_mm: Recentring = 0


class ScaledPatch(Settings):
    """A patch whose voxels grow with the nodule, so that its rim always lies in much one place.

    In plane it spans `width_diameters` diameters plus `width_extra_mm`.
    """

    kind: Literal["scaled"] = "scaled"
    shape: Shape
    width_diameters: PositiveFloat
    width_extra_mm: NonNegativeFloat
    depth_diameters: PositiveFloat
    recentre_mm: Recentring = 0


class AugmentationSettings(Settings):
    """Each `_probability` is per patch. `transforms` follow ours, on the windowed patch."""

    flip_probability: Probability = 0
    rotation: Literal["none", "axial", "any"] = "none"
    zoom: Range = (1, 1)
    shift_mm: NonNegativeFloat = 0
    thinning_probability: Probability = 0
    thinning_slice_mm: Range = (2, 3)
    smoothing_probability: Probability = 0
    sharpening_probability: Probability = 0
    sharpening_amount: Range = (0.3, 1)
    filter_sigma_voxels: Range = (0.4, 0.8)
    noise_probability: Probability = 0
    noise_hu: Range = (5, 30)
    transforms: Components = {}  # noqa: RUF012

    @model_validator(mode="before")
    @classmethod
    def _one_transform_alone(cls, given: object) -> object:
        return {"transforms": given} if isinstance(given, dict) and TARGET in given else given


class ModelSettings(Settings):
    """All that is needed to score a nodule, apart from the weights and the label set."""

    patch: FixedPatch | ScaledPatch = Field(discriminator="kind")
    windows_hu: list[tuple[float, float]] = Field(min_length=1)
    network: Component
    transforms: Components = {}  # noqa: RUF012
    average_flips: bool = False

    @model_validator(mode="after")
    def _windows_rise(self) -> Self:
        if any(low >= high for low, high in self.windows_hu):
            raise ValueError(f"windows_hu is {self.windows_hu}. Give each as [low, high].")
        return self


class ImageSettings(ModelSettings):
    augmentation: AugmentationSettings
    optimiser: OptimiserSettings
    loss: Component
    beta: Probability
    patience: PositiveInt | None


class BaselineSettings(Settings):
    trees: int = Field(ge=1, le=10_000)
    min_leaf: PositiveInt
    others: Components = {}  # noqa: RUF012
