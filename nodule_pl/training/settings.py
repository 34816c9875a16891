"""How a classifier is optimised, and where its metrics go."""

from typing import Literal

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from nodule_pl.components import Component
from nodule_pl.settings import Settings

Mode = Literal["offline", "online", "disabled"]


class OptimiserSettings(Settings):
    """Adam, with decoupled weight decay where `weight_decay` is not 0."""

    learning_rate: PositiveFloat
    batch_size: PositiveInt
    weight_decay: NonNegativeFloat = 0
    schedule: Literal["constant", "one_cycle"] = "constant"


class WandbSettings(Settings):
    """With no `mode`, runs are offline unless W&B's own variables disable them."""

    mode: Mode | None = None
    project: str = "nodule_pl"
    entity: str | None = None


class Tracking(WandbSettings):
    """A `logger` of Lightning's takes the place of W&B."""

    logger: Component | None = None
