"""Finding the row of an id in a table that a spreadsheet may have saved since."""

from collections import Counter
from functools import cached_property

import pandas as pd


class IdLookup:
    def __init__(self, ids: pd.Series) -> None:
        self._rows: dict[str, int] = dict(zip(ids.tolist(), ids.index.tolist(), strict=True))

    def find(self, name: str) -> int | None:
        """Excel saves 007 as 7, so that will do where no other id could be meant."""
        return self._rows[name] if name in self._rows else self._unpadded.get(name.lstrip("0"))

    @cached_property
    def _unpadded(self) -> dict[str, int]:
        rows = [(name.lstrip("0"), row) for name, row in self._rows.items() if name.isdecimal()]
        counts = Counter(name for name, _ in rows)
        return {name: row for name, row in rows if counts[name] == 1}
