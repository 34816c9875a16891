"""How lesions are looked for in their scans."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt, model_validator

from nodule_pl.components import TARGET
from nodule_pl.settings import Settings


class LocateSettings(Settings):
    """With a `shard`, a job only searches its share of the scans, into the cache."""

    min_confidence: float = Field(gt=0.5, le=1)
    min_chance: float = Field(gt=0, le=1)
    detector: dict[str, Any]
    candidates: Annotated[Path, AfterValidator(Path.expanduser)] | None
    workers: PositiveInt | None
    shards: PositiveInt
    shard: NonNegativeInt | None

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.detector and TARGET not in self.detector:
            raise ValueError(f"give locate.detector a {TARGET}, such as my_module.MyDetector")
        if self.detector and self.candidates:
            raise ValueError("give locate.detector or locate.candidates, and not both")
        if (self.shard or 0) >= self.shards or (self.shard is None and self.shards > 1):
            raise ValueError("give locate.shards, and a locate.shard from 0 that is below it")
        return self
