"""The settings that all runs of a study share, and those of its comparison."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PositiveInt

from nodule_pl.components import Components
from nodule_pl.image.settings import BaselineSettings, ImageSettings
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.settings import Probability, Settings
from nodule_pl.text.attributes.settings import AttributeModelName, AttributeSettings
from nodule_pl.text.reading.lexicon import Language
from nodule_pl.text.settings import TextModelName, TextSettings


class LabelSettings(Settings):
    min_per_value: PositiveInt
    silence_weight: Probability
    silence_min_share: Probability
    filled_weight: Probability
    shuffle: bool


class StartingModel(Settings):
    """The model that is fine-tuned. Its path stays out of what is logged."""

    path: Path = Field(exclude=True)
    digest: str


class StudySettings(Settings):
    recipe: str = Field(pattern=r"^[\w-]+$")
    label_set: LabelSet
    labels: LabelSettings
    text_model: TextModelName
    text: TextSettings
    attribute_model: AttributeModelName
    attributes: AttributeSettings
    image: ImageSettings
    baselines: BaselineSettings
    trainer: dict[str, Any]
    callbacks: Components = {}  # noqa: RUF012
    language: Language = "ja"
    start: StartingModel | None = None


class ReviewSettings(Settings):
    reports: int = Field(ge=0, le=10_000)
    nodules: int = Field(ge=0, le=100_000)
    port: int | None = Field(ge=0, le=65_535)
    sample: int = Field(ge=0, le=100_000)


def _one_or_many(names: object) -> list[str]:
    """A Japanese name is quoted for Hydra whether or not the user has done so already."""
    listed = names if isinstance(names, list) else [names]
    return [str(name).strip("'\"") for name in listed if name is not None]


Names = Annotated[list[str], BeforeValidator(_one_or_many)]


class EvaluateSettings(Settings):
    split: Literal["train", "val", "test", "all"] | None
    other_hospitals: Names


class CompareSettings(Settings):
    by: Names
    across: Names
    margin: float = Field(gt=0, lt=0.5)
    resamples: int = Field(ge=100, le=100_000)
    examples: int = Field(ge=0, le=12)
