"""An external labeller as the subject of a text run, in which it is only tested."""

from dataclasses import dataclass
from pathlib import Path

from nodule_pl.components import own_code_digests
from nodule_pl.storage import digest
from nodule_pl.text.external.labeller import ExternalModel
from nodule_pl.text.settings import TextSettings


@dataclass(frozen=True)
class ExternalSource:
    """`settings` are those of the built-in text models that it is compared with."""

    external: ExternalModel
    settings: TextSettings
    seed: int

    @property
    def name(self) -> str:
        """Other code or arguments make another method, in the same study."""
        component = self.external.component
        version = digest(component, own_code_digests(component))[:8]
        return f"{self.external.target.rpartition('.')[2]}-{version}"

    def model(self, _cache_dir: Path) -> tuple[ExternalModel, None]:
        return self.external, None

    def describe(self) -> str:
        return self.external.describe()
