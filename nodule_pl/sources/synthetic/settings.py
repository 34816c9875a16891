"""The size and seed of the synthetic cohort."""

from pydantic import Field, NonNegativeInt

from nodule_pl.settings import Settings


class SyntheticSettings(Settings):
    nodules: int = Field(ge=20, le=100_000)
    seed: NonNegativeInt = 0


class ExampleSettings(Settings):
    studies: int = Field(ge=2, le=10_000)
