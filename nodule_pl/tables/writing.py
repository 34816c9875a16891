"""Tables as spreadsheets open them."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from nodule_pl.storage import atomic, digest, write_text

MAX_SHEET_ROWS = 2**20 - 1
# A spreadsheet runs such a cell, unless an apostrophe comes first. A signed decimal is harmless.
_FORMULA = r"'*\s*(?![+-]\d+\.\d+\Z)[=+\-@＝＋－＠]"
_NEEDS_GUARD = re.compile(f"^(?={_FORMULA})")
GUARD = re.compile(f"^'(?={_FORMULA})")


def write_table(path: Path, table: pd.DataFrame) -> None:
    """Write CSV in which text stays text. `read_table` takes the guards off again."""
    text = _as_csv(table, header=True)
    # Excel needs the byte-order mark to read anything beyond ASCII.
    write_text(path, text, encoding="ascii" if text.isascii() else "utf-8-sig")


@contextmanager
def table_writer(path: Path, suffix: str = ".csv") -> Iterator[Callable[[pd.DataFrame], object]]:
    """`write_table` in chunks, or a workbook. The file appears only once all are written."""
    with atomic(path) as draft:
        if suffix.lower() == ".xlsx":
            book = Workbook(write_only=True)
            yield _SheetWriter(book.create_sheet()).write
            book.save(draft)
        else:
            with draft.open("w", encoding="utf-8-sig", newline="") as stream:
                yield lambda chunk: stream.write(_as_csv(chunk, header=stream.tell() == 0))


@dataclass
class _SheetWriter:
    sheet: Any
    begun: bool = False

    def write(self, chunk: pd.DataFrame) -> None:
        if not self.begun:
            self.sheet.freeze_panes, self.begun = "B2", True
            self.sheet.append([*map(self._cell, chunk.columns)])
        for row in chunk.astype(object).where(chunk.notna(), None).itertuples(index=False):
            self.sheet.append([*map(self._cell, row)])

    def _cell(self, value: object) -> object:
        if not isinstance(value, str):
            return value
        # Reading takes a guard off, so text that looks as if it had one needs another.
        text = ILLEGAL_CHARACTERS_RE.sub(" ", GUARD.sub("''", value))
        if not text.startswith(("=", "#")):
            return text or None
        cell = WriteOnlyCell(self.sheet, text)
        cell.data_type = "s"  # Neither a formula nor an error.
        return cell


def _guard(cell: object) -> object:
    return _NEEDS_GUARD.sub("'", cell) if isinstance(cell, str) else cell


def _as_csv(table: pd.DataFrame, *, header: bool) -> str:
    guarded = table.rename(columns=_guard)
    for name in guarded.select_dtypes(exclude="number"):
        guarded[name] = guarded[name].map(_guard)
    return str(
        guarded.to_csv(index=False, header=header, float_format="%.10g", lineterminator="\r\n")
    )


def table_digest(table: pd.DataFrame) -> str:
    return digest(table.to_csv(index=False, lineterminator="\n"))
