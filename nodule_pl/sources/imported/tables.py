"""The files of an imported cohort: read as the user left them, and written all together."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.review.id_lookup import IdLookup
from nodule_pl.outputs import Files
from nodule_pl.storage import file_digest
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.problems import Row
from nodule_pl.tables.reading import EmptyTableError, find_table, read_table
from nodule_pl.tables.writing import write_table


@dataclass
class StoredTable:
    """`path` is where it is written, and `found` where it was read, with that `digest`."""

    path: Path
    found: Path | None = None
    digest: str | None = None
    rows: list[Row] = field(default_factory=list)
    headings: dict[str, str] = field(default_factory=dict)

    @classmethod
    def at(cls, path: Path) -> "StoredTable":
        found = path if path.exists() else find_table(path.parent, path.stem.lower())
        return cls(path, found, file_digest(found) if found else None)

    def read(self, required: list[str], form: TableFormat) -> "StoredTable":
        with suppress(EmptyTableError):
            if self.found:
                cells = read_table(self.found, required, form)
                if cells.attrs["decimal_comma"]:
                    cells = cells.replace(r"^(-?\d+),(\d+)$", r"\1.\2", regex=True)
                self.rows, self.headings = cells.to_dict("records"), cells.attrs["headings"]
        return self

    def restore_report_ids(self, ids: Iterable[str]) -> None:
        """Excel drops their leading zeros."""
        known = IdLookup(pd.Series(ids := [*ids], dtype=str))
        for row in self.rows:
            if (at := known.find(row["report_id"])) is not None:
                row["report_id"] = ids[at]

    def write(self, files: Files, rows: Iterable[Row], ours: list[str]) -> None:
        """A table that the user saved in another form is kept beside ours, under another name."""
        table = pd.DataFrame([*rows], dtype=object)
        theirs = [name for name in table if name not in ours]
        table = table.reindex(columns=[*ours, *theirs])
        table = table.rename(columns={name: self.headings.get(name, name) for name in theirs})
        is_in_place = self.found in (None, self.path)
        write_table(files.draft(self.path, replacing=self.digest if is_in_place else None), table)
        if self.found and not is_in_place:
            kept = self.found.with_stem(f"{self.found.stem}.before-import")
            files.draft(kept).write_bytes(self.found.read_bytes())
            files.remove([self.found], replacing=self.digest)
