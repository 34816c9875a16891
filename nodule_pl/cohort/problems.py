"""Collecting every fault in the tables, so that one attempt shows them all."""

from collections.abc import Iterable
from pathlib import Path

from nodule_pl.errors import InputError

MAX_ROWS_SHOWN = 12
MAX_PROBLEMS_SHOWN = 25


class Problems:
    def __init__(self) -> None:
        self._rows: dict[tuple[Path, str], list[int]] = {}

    def add(self, path: Path, rows: Iterable[int], message: str) -> None:
        """Note that `rows` of the table at `path` have a fault. No rows, no fault."""
        for row in rows:
            self._rows.setdefault((path, message), []).append(row)

    def raise_if_any(self) -> None:
        lines = [
            f"{path}, {_name_rows(sorted(set(rows)))}: {message}"
            for (path, message), rows in self._rows.items()
        ]
        if hidden := lines[MAX_PROBLEMS_SHOWN:]:
            lines[MAX_PROBLEMS_SHOWN:] = [f"... and {len(hidden)} more problems."]
        if lines:
            raise InputError("\n".join(lines))


def _name_rows(rows: list[int]) -> str:
    shown = ", ".join(map(str, rows[:MAX_ROWS_SHOWN]))
    more = f" and {len(rows) - MAX_ROWS_SHOWN} more" if len(rows) > MAX_ROWS_SHOWN else ""
    return f"{'rows' if len(rows) > 1 else 'row'} {shown}{more}"
