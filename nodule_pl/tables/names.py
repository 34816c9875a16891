"""Giving out names, each only once."""

from collections.abc import Iterable
from itertools import chain, count


class FreeNames:
    """Names that differ only in case count as one, as they do to Windows and Excel."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}

    def take(self, wanted: str) -> str:
        """`wanted`, or else the first of `wanted_2`, `wanted_3` and so on that is free."""
        names = chain([wanted], (f"{wanted}_{number}" for number in count(2)))
        free = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(free.casefold())
        return free
