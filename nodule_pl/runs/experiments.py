"""An experiment: a name, a title, and the sources of its labels."""

from functools import cache

import yaml
from pydantic import Field

from nodule_pl.components import TARGET, Component
from nodule_pl.settings import CONF, Settings

# The paper's order, and then ours.
BUILT_IN = ["proposed", "supervised", "self_training", "manual", "combined", "filled"]
FROM_REPORTS = {TARGET: "nodule_pl.supervision.sources.PseudoLabels"}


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
