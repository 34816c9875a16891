"""Tables as spreadsheets open them."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import isnan
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nodule_pl.storage import atomic, digest, write_text

MAX_SHEET_ROWS = 2**20 - 1
FIGURE = "%.10g"
# A spreadsheet runs such a cell, unless an apostrophe comes first. A signed decimal is harmless.
_FORMULA = r"'*\s*(?![+-]\d+\.\d+\Z)[=+\-@＝＋－＠]"
_NEEDS_GUARD = re.compile(_FORMULA)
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
            from nodule_pl.tables.sheet_writer import SheetWriter  # openpyxl is slow to import.

            sheet = SheetWriter()
            yield sheet.write
            sheet.book.save(draft)
        else:
            with draft.open("w", encoding="utf-8-sig", newline="") as stream:
                yield lambda chunk: stream.write(_as_csv(chunk, header=stream.tell() == 0))


def _guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell and _NEEDS_GUARD.match(cell) else cell


def _figures(column: pd.Series) -> NDArray[np.object_]:
    """Each value is formatted once, since a long column holds few. Its bits tell -0 from 0."""
    bits, places = np.unique(column.to_numpy().view(np.int64), return_inverse=True)
    texts = ["" if isnan(value) else FIGURE % value for value in bits.view(float).tolist()]
    return np.array(texts, object)[places]


def _as_csv(table: pd.DataFrame, *, header: bool) -> str:
    guarded = table.rename(columns=_guard)
    for name in guarded.select_dtypes(exclude="number"):
        guarded[name] = guarded[name].map(_guard)
    for name in guarded.columns[guarded.dtypes == np.float64]:
        guarded[name] = pd.Series(_figures(guarded[name]), guarded.index, object)
    return str(
        guarded.to_csv(index=False, header=header, float_format=FIGURE, lineterminator="\r\n")
    )


def table_digest(table: pd.DataFrame) -> str:
    return digest(table.to_csv(index=False, lineterminator="\n"))
