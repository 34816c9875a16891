"""The settings that all runs of a study share, its experiments, and how runs are compared."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BeforeValidator, Field, PositiveInt

from nodule_pl.components import TARGET, Component, Components
from nodule_pl.image.settings import BaselineSettings, ImageSettings
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.settings import CONF, Probability, Settings
from nodule_pl.text.attributes.settings import AttributeModelName, AttributeSettings
from nodule_pl.text.reading.lexicon import Language
from nodule_pl.text.settings import TextModelName, TextSettings

# The paper's order, and then ours.
BUILT_IN = ["proposed", "supervised", "self_training", "manual", "combined", "filled"]
FROM_REPORTS = {TARGET: "nodule_pl.supervision.sources.PseudoLabels"}


class LabelSettings(Settings):
    min_per_value: PositiveInt
    silence_weight: Probability
    silence_min_share: Probability
    weigh_by_confidence: bool
    min_truth_confidence: Probability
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
    # One from outside the package, which takes the place of `text_model`.
    labeller: Component | None = None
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


class Experiment(Settings):
    """Where two `sources` label the same class of a nodule, the later one wins."""

    name: str = Field(pattern=r"^[\w-]+$")
    title: str | None = None
    sources: list[Component] = Field([FROM_REPORTS], min_length=1)

    @property
    def is_built_in(self) -> bool:
        return self.name in BUILT_IN and self.sources == built_in_experiment(self.name).sources


@cache
def built_in_experiment(name: str) -> Experiment:
    return Experiment(
        name=name, **yaml.safe_load((CONF / "experiment" / f"{name}.yaml").read_bytes())
    )
