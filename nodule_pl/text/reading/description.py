"""One lung lesion, and all that a report says of it."""

from dataclasses import dataclass, field, replace

from nodule_pl.places import NOWHERE, Place
from nodule_pl.text.reading.grammar import Clause
from nodule_pl.text.reading.measurements import UNMEASURED, Measurements


@dataclass(eq=False)
class Description:
    """`clauses` are what the report says of it now, each with the number of its sentence.

    `several` marks a group of which no member is singled out. A group that `is_heading` only
    announced its `members`. An addendum has `overruled` those terms in the clauses before
    `overruled_at`.
    """

    noun: str = ""
    place: Place = NOWHERE
    measured: Measurements = UNMEASURED
    number: str = ""
    several: bool = False
    another: bool = False
    singled_out: bool = False
    heads_impression: bool = False
    precedes_findings: bool = False  # It is named only before their heading, perhaps as history.
    prominence: float = 0
    clauses: list[tuple[int, str]] = field(default_factory=list)
    first_named: int = 0
    listed_in: int | None = None  # The last sentence in which it was one of a list.
    context: tuple[str, str] = ("", "")  # The clause that first named it, and its sentence.
    only_summed_up: bool = False  # The impression is the first to name it.
    refers_back: bool = False  # It was first named as though it were known.
    change: str = ""  # As a clause's.
    group: "Description | None" = None
    inherited: int = 0  # So many of its first clauses are its group's.
    members: int = 0
    is_heading: bool = False
    is_past: bool = False  # So far, only what is said of the last study names it.
    overruled: set[str] = field(default_factory=set)
    overruled_at: int = 0

    @property
    def size_mm(self) -> float | None:
        return self.measured.size_mm

    @property
    def text(self) -> str:
        return "、".join([clause for _, clause in self.clauses])

    @property
    def opening_words(self) -> str:
        return "、".join(clause for _, clause in self.clauses[:2])

    @property
    def last_sentence(self) -> int:
        return self.clauses[-1][0] if self.clauses else -1

    def give_way_to(self, better: "Description") -> None:
        """Takes the place and size that a better view of it gives."""
        self.place = better.place.completed_by(self.place)
        self.measured = better.measured.completed_by(self.measured)
        self.noun, self.several, self.context = better.noun, better.several, better.context

    def take_history(self, clause: Clause) -> None:
        self.change = (
            clause.change if self.group and clause.change else self.change or clause.change
        )
        if clause.previous_size_mm and not self.measured.previous_size_mm:
            self.measured = replace(self.measured, previous_size_mm=clause.previous_size_mm)

    def paragraph(self) -> dict[int, str]:
        """Its sentences by number, cut down to the clauses that are about it."""
        joined: dict[int, str] = {}
        for number, clause in self.clauses:
            joined[number] = f"{joined[number]}、{clause}" if number in joined else clause
        return joined
