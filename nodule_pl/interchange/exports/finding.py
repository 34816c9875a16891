"""A scored nodule, as it is exported."""

from dataclasses import dataclass

from nodule_pl.detection.measuring import Tracing
from nodule_pl.detection.presence import SHOWN
from nodule_pl.scans.geometry import Array

RESEARCH_ONLY = "For research only. Not for diagnosis."


@dataclass(frozen=True)
class Finding:
    """`calls` has only the classes with a threshold. `chance` is that of its being a nodule."""

    name: str
    centre_lps_mm: Array
    diameter_mm: float
    scores: dict[str, float]
    calls: dict[str, bool]
    status: str
    chance: float | None
    tracing: Tracing | None

    @property
    def caution(self) -> str:
        return "" if self.status == SHOWN else self.status

    def describe(self, notes: list[str]) -> str:
        """For a viewer's label, which may be cut short, so the size and any caution come first."""
        probability = [] if self.chance is None else [f"nodule probability {self.chance:.2f}"]
        scores = [
            f"{name} {score:.2f}{' (present)' if self.calls.get(name) else ''}"
            for name, score in sorted(self.scores.items(), key=lambda item: -item[1])
        ]
        facts = filter(None, [f"{self.diameter_mm:.1f} mm", self.caution, *probability, *scores])
        return " ".join([f"{', '.join(facts)}.", RESEARCH_ONLY, *notes])
