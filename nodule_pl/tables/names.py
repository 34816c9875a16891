"""Giving out names, each only once."""

from collections import Counter
from collections.abc import Iterable


class FreeNames:
    """Names that differ only in case count as one, as they do to Windows and Excel."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}
        self._clashes = Counter[str]()  # So that no search starts from 2 again.

    def take(self, wanted: str) -> str:
        """`wanted`, or else the first of `wanted_2`, `wanted_3` and so on that is free."""
        free, key = wanted, wanted.casefold()
        while free.casefold() in self._taken:
            self._clashes[key] += 1
            free = f"{wanted}_{self._clashes[key] + 1}"
        self._taken.add(free.casefold())
        return free
