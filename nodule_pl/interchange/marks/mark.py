"""The marks of a file, and choosing among them by name or number."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from nodule_pl.errors import InputError
from nodule_pl.scans.geometry import Array
from nodule_pl.tables.names import FreeNames

MAX_NAMES_SHOWN = 12
# A centre in LPS, and a diameter in millimetres, which is NaN for a point.
Place = tuple[Array, float]


@dataclass(frozen=True)
class Mark:
    """A point, ruler, label or segment. A segment has a place for each region, largest first.

    `places` are measured on demand, since a mask may hold whole organs beside its nodules.
    `alias` is a second name, which also chooses it.
    """

    name: str
    number: int
    places: Callable[[], list[Place]]
    alias: str = ""


def chosen_places(marks: list[Mark], wanted: str, path: Path) -> dict[str, Place]:
    """Those that `wanted` names, or all if it is empty, each under what would name it alone.

    `wanted` is a name, or else a number, followed by `#2` for the second region of a segment.
    """
    chosen, region = _named(marks, wanted) if wanted else marks, None
    if not chosen and (parts := re.fullmatch(r"(.+)#(\d+)", _folded(wanted))):
        chosen, region = _named(marks, parts[1]), int(parts[2])
    titles, found = _titles(marks), {}
    for mark in chosen:
        places = mark.places()
        for number, place in enumerate(places, start=1):
            if region in (None, number):
                found[titles[mark.number] + (f"#{number}" if len(places) > 1 else "")] = place
    if found:
        return found
    if not wanted or (chosen and region is None):
        where = f" as {wanted!r}" if wanted else ""
        raise InputError(f"nothing is marked{where} in {path}. Mark the nodule, and save it again.")
    raise InputError(
        f"{path} has no mark {wanted!r}. In the column mark, put one of: "
        f"{listed([*titles.values()])}."
    )


def listed(titles: list[str]) -> str:
    hidden = len(titles) - MAX_NAMES_SHOWN
    return "; ".join(titles[:MAX_NAMES_SHOWN]) + (f"; and {hidden} more" if hidden > 0 else "")


def _named(marks: list[Mark], wanted: str) -> list[Mark]:
    wanted, titles = _folded(wanted), _titles(marks)
    by_name = [
        mark
        for mark in marks
        if wanted in map(_folded, (mark.name, mark.alias, titles[mark.number]))
    ]
    return by_name or [mark for mark in marks if str(mark.number) == wanted.removesuffix(".0")]


def _titles(marks: list[Mark]) -> dict[int, str]:
    """By number: its name or, if it has none or shares it, its number."""
    counts = Counter(_folded(mark.name) for mark in marks)
    numbers = FreeNames(counts)
    return {
        mark.number: mark.name
        if mark.name and counts[_folded(mark.name)] == 1
        else numbers.take(str(mark.number))
        for mark in marks
    }


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()
