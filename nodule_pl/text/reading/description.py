"""One lung lesion, and all that a report says of it."""

from dataclasses import dataclass, field

from nodule_pl.places import Place
from nodule_pl.text.reading.measurements import Measurements


@dataclass(eq=False)
class Description:
    """`clauses` are what the report says of it now, each with the number of its sentence.

    `several` marks a group of which no member is singled out.
    """

    noun: str = ""
    place: Place = field(default_factory=Place)
    measured: Measurements = field(default_factory=Measurements)
    number: str = ""
    several: bool = False
    another: bool = False
    singled_out: bool = False
    heads_impression: bool = False
    precedes_findings: bool = False  # It is named only before their heading, perhaps as history.
    prominence: float = 0
    clauses: list[tuple[int, str]] = field(default_factory=list)

    @property
    def size_mm(self) -> float | None:
        return self.measured.size_mm

    @property
    def text(self) -> str:
        return "、".join(clause for _, clause in self.clauses)

    @property
    def opening_words(self) -> str:
        return "、".join(clause for _, clause in self.clauses[:2])

    def paragraph(self) -> dict[int, str]:
        """Its sentences by number, cut down to the clauses that are about it."""
        joined: dict[int, str] = {}
        for number, clause in self.clauses:
            joined[number] = f"{joined[number]}、{clause}" if number in joined else clause
        return joined
