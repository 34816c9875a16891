"""Collecting every fault in the tables, so that one attempt shows them all."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from nodule_pl.errors import InputError

Row = dict[str, Any]
MAX_ROWS_SHOWN = 12
MAX_PROBLEMS_SHOWN = 25


class Problems:
    def __init__(self) -> None:
        self._rows: dict[tuple[Path, str], list[int]] = {}

    def add(self, path: Path, rows: Iterable[int], message: str) -> None:
        """Note that `rows` of the table at `path` have a fault. No rows, no fault."""
        for row in rows:
            self._rows.setdefault((path, message), []).append(row)

    def add_for(self, row: Mapping[str, Any], message: str) -> None:
        """For a row of `read_nodules`, which knows where it came from."""
        self.add(Path(row["table_path"]), [row["table_row"]], message)

    def add_all(self, others: "Problems") -> None:
        for (path, message), rows in others._rows.items():
            self.add(path, rows, message)

    def by_row(self) -> dict[int, str]:
        """For problems of one table: the first that each row has."""
        return {row: message for (_, message), rows in reversed(self._rows.items()) for row in rows}

    def lines(self, *, all_rows: bool = False) -> list[str]:
        faults = sorted(
            (path, sorted(set(rows)), message) for (path, message), rows in self._rows.items()
        )
        return [
            f"{path}, {_name_rows(rows, len(rows) if all_rows else MAX_ROWS_SHOWN)}: {message}"
            for path, rows, message in faults
        ]

    def raise_if_any(self) -> None:
        lines = self.lines()
        if hidden := lines[MAX_PROBLEMS_SHOWN:]:
            lines[MAX_PROBLEMS_SHOWN:] = [f"... and {len(hidden)} more problems."]
        if lines:
            raise InputError("\n".join(lines))


def _name_rows(rows: list[int], most: int) -> str:
    more = f" and {len(rows) - most} more" if len(rows) > most else ""
    return f"{'rows' if len(rows) > 1 else 'row'} {', '.join(map(str, rows[:most]))}{more}"
