"""CSV files as spreadsheets save them, and as spreadsheets open them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import charset_normalizer
import pandas as pd

from nodule_pl.errors import InputError
from nodule_pl.storage import write_text

MAX_TABLE_BYTES = 2**30
HEADER_SEARCH_ROWS = 30
SEPARATORS = ",\t;|"

# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_FORMULA = r"'*\s*[=+\-@＝＋－＠]"
_NEEDS_GUARD = re.compile(f"^(?={_FORMULA})")
_GUARD = re.compile(f"^'(?={_FORMULA})")


def read_table(path: Path, required: Sequence[str], *, encoding: str | None = None) -> pd.DataFrame:
    """Read every cell as trimmed text, indexed by the row number that a spreadsheet shows."""
    text = _decode(path, encoding)
    separator, header_row, header = _find_header(path, text, required)
    kept = [index for index, name in enumerate(header) if name]
    rows = {}
    for number, cells in islice(_records(path, text, separator), header_row, None):
        if not any(cells):
            continue
        if any(cells[len(header) :]) or len(cells) <= kept[-1]:
            raise InputError(
                f"{path}, row {number}: {len(cells)} cells, but the header has {len(header)}. "
                f"Complete the row, and put quotes round any cell that holds {separator!r}."
            )
        rows[number] = [_GUARD.sub("", cells[index]) for index in kept]
    if not rows:
        raise InputError(f"{path} has a header but no rows. Add at least one.")
    columns = [header[index] for index in kept]
    table = pd.DataFrame(list(rows.values()), index=list(rows), columns=columns, dtype=str)
    table.attrs["decimal_comma"] = separator == ";"
    return table


def write_table(path: Path, table: pd.DataFrame) -> None:
    """Write CSV in which text stays text. `read_table` takes the guards off again."""
    guarded = table.map(_guard).rename(columns=_guard)
    text = guarded.to_csv(index=False, float_format="%.10g", lineterminator="\r\n")
    # Excel needs the byte-order mark to read anything beyond ASCII.
    write_text(path, text, encoding="ascii" if text.isascii() else "utf-8-sig")


def column_name(heading: str) -> str:
    """`Nodule ID` and `nodule-id` both name the column `nodule_id`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", heading).strip().lower())


def _guard(cell: object) -> object:
    return _NEEDS_GUARD.sub("'", cell) if isinstance(cell, str) else cell


def _decode(path: Path, encoding: str | None) -> str:
    if not path.is_file():
        raise InputError(f"There is no table at {path}. Check the path.")
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise InputError(f"{path} is larger than the limit of 1 GiB. Split it.")
    match = charset_normalizer.from_path(
        path, cp_isolation=[encoding] if encoding else ["utf_8", "utf_16", "cp932"], threshold=1.0
    ).best()
    if match is None:
        raise InputError(
            f"{path} is not text in {encoding or 'UTF-8, UTF-16 or cp932'}. "
            "Save it as CSV in UTF-8, or name its encoding with data.encoding=."
        )
    return str(match)


def _records(path: Path, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline=None)
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), start=1
        ):
            yield number, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise InputError(
            f"{path}, row {number + 1}: not valid CSV ({error}). Look for an unclosed quote."
        ) from error


def _find_header(path: Path, text: str, required: Sequence[str]) -> tuple[str, int, list[str]]:
    """The separator, row and names of the early row that names the most required columns."""
    candidates: list[tuple[str, int, list[str]]] = [(",", 0, [])]
    for separator in SEPARATORS:
        # With the wrong separator, quotes seem misplaced.
        with suppress(InputError):
            for number, cells in islice(_records(path, text, separator), HEADER_SEARCH_ROWS):
                candidates.append((separator, number, [column_name(cell) for cell in cells]))
    separator, number, header = max(candidates, key=lambda found: len({*required} & {*found[2]}))
    if missing := [name for name in required if name not in header]:
        raise InputError(
            f"{path} has no column {', '.join(missing)}. "
            f"Its header must name {', '.join(required)}."
        )
    if repeated := sorted({name for name in header if name and header.count(name) > 1}):
        raise InputError(
            f"{path}, row {number}: the header repeats {', '.join(repeated)}. Keep one of each."
        )
    return separator, number, header
