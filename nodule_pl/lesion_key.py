"""Knowing a lesion by what its report says of it, and so finding it again in another reading."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from nodule_pl.labels.lung import OPACITIES
from nodule_pl.places import Place

WRITTEN = re.compile(
    r"(?:#(\d+) )?(?:(left|right) )?(?:(upper|middle|lower) )?(?:S(\d+) )?"
    r"(?:(\d+(?:\.\d+)?) mm )?(?:image (\d+) )?(.*)",
    re.DOTALL,
)


@dataclass(frozen=True)
class LesionKey:
    """Written as `#2 right upper S1 12 mm image 23 solid spiculated`, with only the stated parts.

    `number` is the lesion's place in its report when the key was made. It identifies nothing.
    """

    place: Place = field(default_factory=Place)
    size_mm: float | None = None
    image_number: int | None = None
    findings: frozenset[str] = frozenset()
    number: int | None = field(default=None, compare=False)

    def __str__(self) -> str:
        parts = [
            self.number and f"#{self.number}",
            self.place.side,
            self.place.lobe,
            self.place.segment and f"S{self.place.segment}",
            self.size_mm and f"{self.size_mm:g} mm",
            self.image_number and f"image {self.image_number}",
            *sorted(self.findings),
        ]
        return " ".join(str(part) for part in parts if part)

    @classmethod
    def parse(cls, written: str) -> Self:
        found = WRITTEN.fullmatch(" ".join([*written.split(), ""]))
        assert found is not None  # Every part is optional.
        number, side, lobe, segment, size_mm, image, findings = found.groups()
        return cls(
            Place(side, lobe, int(segment) if segment else None),
            float(size_mm) if size_mm else None,
            int(image) if image else None,
            frozenset(findings.split()),
            int(number) if number else None,
        )

    @property
    def opacity(self) -> str | None:
        return next((name for name in OPACITIES if name in self.findings), None)

    def may_be(self, other: "LesionKey") -> bool:
        """Nothing that both state differs, and they share a size, an image or their whole place."""
        measures = [(self.size_mm, other.size_mm), (self.image_number, other.image_number)]
        if self.place.conflicts_with(other.place) or any(
            mine and theirs and mine != theirs
            for mine, theirs in [*measures, (self.opacity, other.opacity)]
        ):
            return False
        if any(mine and theirs for mine, theirs in measures):
            return True
        places = [(key.place.side, key.place.lobe, key.size_mm) for key in (self, other)]
        return places[0] == places[1]


def follow(earlier: Sequence[LesionKey], now: Sequence[LesionKey]) -> list[int | None]:
    """For each earlier key, the place in `now` of the same lesion. None is taken twice.

    Lesions with the same findings give the same labels, so they pair off in order. Any other pair
    must be the only one possible for both.
    """
    pairs = [
        (a, b) for a, old in enumerate(earlier) for b, new in enumerate(now) if old.may_be(new)
    ]
    pairs.sort(key=lambda pair: (earlier[pair[0]] != now[pair[1]], abs(pair[0] - pair[1])))
    followed: dict[int, int] = {}

    def is_open(a: int, b: int) -> bool:
        return a not in followed and b not in followed.values()

    for a, b in pairs:
        if is_open(a, b) and earlier[a].findings == now[b].findings:
            followed[a] = b
    left = [pair for pair in pairs if is_open(*pair)]
    followed |= {a: b for a, b in left if sum(a == c or b == d for c, d in left) == 1}
    return [followed.get(a) for a in range(len(earlier))]
