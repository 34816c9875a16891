"""How patches are cut and augmented, and which network reads them."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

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


class TableOneSettings(Settings):
    kind: Literal["table_one"] = "table_one"
    dropout: Probability


class CompactSettings(Settings):
    kind: Literal["compact"] = "compact"
    widths: tuple[PositiveInt, PositiveInt, PositiveInt]
    dropout: Probability


class PolarSettings(Settings):
    kind: Literal["polar"] = "polar"
    widths: tuple[PositiveInt, PositiveInt, PositiveInt]
    dropout: Probability
    intensity_statistics: bool
    outline_statistics: bool
    ordered_opacity: bool
    shared_outline: Annotated[float, Field(ge=0, lt=1)]


class AugmentationSettings(Settings):
    """Each `_probability` is per patch."""

    flip_probability: Probability
    rotation: Literal["none", "axial", "any"]
    zoom: Range
    shift_mm: NonNegativeFloat
    thinning_probability: Probability
    thinning_slice_mm: Range
    smoothing_probability: Probability
    sharpening_probability: Probability
    sharpening_amount: Range
    filter_sigma_voxels: Range
    noise_probability: Probability
    noise_hu: Range


class ModelSettings(Settings):
    """All that is needed to score a nodule, apart from the weights."""

    patch: FixedPatch | ScaledPatch = Field(discriminator="kind")
    windows_hu: list[tuple[float, float]] = Field(min_length=1)
    network: TableOneSettings | CompactSettings | PolarSettings = Field(discriminator="kind")
    average_flips: bool = False

    @model_validator(mode="after")
    def _windows_rise(self) -> Self:
        if any(low >= high for low, high in self.windows_hu):
            raise ValueError(f"windows_hu is {self.windows_hu}. Give each as [low, high].")
        return self


class ImageSettings(ModelSettings):
    augmentation: AugmentationSettings
    optimiser: OptimiserSettings
    beta: Probability
    patience: PositiveInt | None


class BaselineSettings(Settings):
    trees: int = Field(ge=1, le=10_000)
    min_leaf: PositiveInt
