"""Writing a workbook of one sheet, a chunk at a time."""

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from nodule_pl.tables.writing import GUARD


class SheetWriter:
    def __init__(self) -> None:
        self.book = Workbook(write_only=True)
        self.sheet, self.begun = self.book.create_sheet(), False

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
