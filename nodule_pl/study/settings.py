"""The settings that all runs of a study share."""

from typing import Any

from pydantic import Field, PositiveInt

from nodule_pl.image.settings import ImageSettings
from nodule_pl.settings import Probability, Settings
from nodule_pl.text.settings import TextSettings


class LabelSettings(Settings):
    min_per_value: PositiveInt
    silence_weight: Probability
    silence_min_share: Probability
    shuffle: bool


class StudySettings(Settings):
    recipe: str = Field(pattern=r"^[\w-]+$")
    labels: LabelSettings
    text: TextSettings
    image: ImageSettings
    trainer: dict[str, Any]
