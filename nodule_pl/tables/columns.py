"""Turning a table's text cells into ids, numbers and labels, noting the rows that will not turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl.tables.problems import Problems
from nodule_pl.tables.workbooks import UNCALCULATED

FLAG_WORDS = {"true": "1", "false": "0"}
# What a spreadsheet leaves of a long number, or of a look-up that failed.
MANGLED_ID = r"(?i)\d(?:[.,]\d+)?e\+\d+|#(?:n/a|[a-z/0_]+[!?]|#+)|\d+月\d+日"
NO_PATIENT = r"(?i)n/a|nan|<na>|null|none|unknown|不明|[-?]+"


@dataclass(frozen=True)
class Columns:
    """The columns of `table`, which was read from `path`. One that is absent counts as empty."""

    table: pd.DataFrame
    path: Path
    problems: Problems

    def complain(self, where: pd.Series, message: str) -> None:
        self.problems.add(self.path, where.index[where], message)

    def text(self, name: str, *, required: bool = False) -> pd.Series:
        cells = self.table.get(name, pd.Series("", index=self.table.index, dtype=str))
        self.complain(
            cells == UNCALCULATED,
            f"{name} is a formula with no saved value. Open the workbook in Excel, and save it.",
        )
        if required:
            self.complain(cells == "", f"{name} is empty. Fill it in, or delete the row.")
        return cells

    def references(self, name: str, *, required: bool = False) -> pd.Series:
        """Ids that may repeat."""
        cells = self.text(name, required=required)
        mangled = cells[cells.str.normalize("NFKC").str.fullmatch(MANGLED_ID)]
        complaint = "is an id that a spreadsheet has spoilt. Restore it, in a column of text."
        self._complain_by_value(mangled, name, complaint)
        return cells

    def patients(self, *, required: bool = False) -> pd.Series:
        cells = self.references("patient_id", required=required)
        nobody = cells[cells.str.fullmatch(NO_PATIENT)]
        self._complain_by_value(nobody, "patient_id", "names no patient. Give the real id.")
        return cells

    def ids(self, name: str) -> pd.Series:
        cells = self.references(name, required=True)
        repeated = cells[cells.duplicated(keep=False) & (cells != "")]
        self._complain_by_value(repeated, name, "is a duplicate. Give each row its own id.")
        return cells

    def numbers(self, name: str, *, needed: pd.Series) -> pd.Series:
        cells = self.text(name)
        self.complain(needed & (cells == ""), f"{name} is empty. Fill it in, or delete the row.")
        values = self._to_numbers(self._folded(name))
        bad = cells[values.isna() & (cells != "")]
        self._complain_by_value(bad, name, "is not a number. Write it like 12.5, with no unit.")
        return values

    def flags(self, name: str, *, empty_means: str) -> pd.Series:
        """1.0, 0.0, or NaN for an empty cell."""
        if name not in self.table:
            return pd.Series(np.nan, self.table.index)
        cells = self.text(name)
        values = self._to_numbers(self._folded(name).replace(FLAG_WORDS))
        bad = cells[~values.isin([0, 1]) & (cells != "")]
        self._complain_by_value(bad, name, f"is not 1 or 0. Leave it empty for {empty_means}.")
        return values

    def choices(self, name: str, spellings: Mapping[str, str]) -> pd.Series:
        values = self._folded(name).map({"": "", **spellings})
        allowed = ", ".join(dict.fromkeys(spellings.values()))
        self._complain_by_value(self.text(name)[values.isna()], name, f"is not one of {allowed}.")
        return values

    def _folded(self, name: str) -> pd.Series:
        return self.text(name).str.normalize("NFKC").str.lower()

    def _to_numbers(self, cells: pd.Series) -> pd.Series:
        cells = cells.str.replace("−", "-")
        if self.table.attrs.get("decimal_comma"):
            cells = cells.str.replace(",", ".")
        values = pd.to_numeric(cells, errors="coerce").astype(float)
        return values.where(np.isfinite(values))

    def _complain_by_value(self, bad: pd.Series, name: str, complaint: str) -> None:
        for row, value in bad[bad != UNCALCULATED].items():
            self.problems.add(self.path, [row], f"{name} {value[:40]!r} {complaint}")
