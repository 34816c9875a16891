"""CSV files as spreadsheets save them, and as spreadsheets open them."""

import csv
import re
import unicodedata
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path

import charset_normalizer
import pandas as pd

from nodule_pl.errors import InputError
from nodule_pl.storage import atomic, write_text

MAX_TABLE_BYTES = 2**30
SAMPLE_BYTES = 2**22
CHUNK_ROWS = 2000
HEADER_SEARCH_ROWS = 30
SEPARATORS = ",\t;|"

# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_FORMULA = r"'*\s*[=+\-@＝＋－＠]"
_NEEDS_GUARD = re.compile(f"^(?={_FORMULA})")
_GUARD = re.compile(f"^'(?={_FORMULA})")


class MalformedCsvError(InputError):
    pass


def read_table(path: Path, required: Sequence[str], *, encoding: str | None = None) -> pd.DataFrame:
    """Read every cell as trimmed text, indexed by the row number that a spreadsheet shows."""
    if path.is_file() and path.stat().st_size > MAX_TABLE_BYTES:
        raise InputError(f"{path} is larger than the limit of 1 GiB. Split it.")
    return pd.concat(stream_table(path, required, encoding=encoding))


def stream_table(
    path: Path, required: Sequence[str], *, encoding: str | None = None
) -> Iterator[pd.DataFrame]:
    """`read_table` in chunks. `attrs["headings"]` gives each column's name as the file has it."""
    encoding = encoding or _detect_encoding(path)
    separator, header_row, headings = _find_header(path, encoding, required)
    kept = {index: column_name(heading) for index, heading in enumerate(headings) if heading}
    records = islice(_records(path, encoding, separator), header_row, None)
    filled = (record for record in records if any(record[1]))
    empty = True
    while chunk := dict(islice(filled, CHUNK_ROWS)):
        for number, cells in chunk.items():
            if any(cells[len(headings) :]) or len(cells) <= max(kept):
                raise InputError(
                    f"{path}, row {number}: {len(cells)} cells under {len(headings)} headings. "
                    f"Complete the row, and put quotes round any cell that holds {separator!r}."
                )
        rows = [[_GUARD.sub("", cells[index]) for index in kept] for cells in chunk.values()]
        table = pd.DataFrame(rows, index=list(chunk), columns=list(kept.values()), dtype=str)
        table.attrs["decimal_comma"] = separator == ";"
        table.attrs["headings"] = {name: headings[index] for index, name in kept.items()}
        empty = False
        yield table
    if empty:
        raise InputError(f"{path} has a header but no rows. Add at least one.")


def write_table(path: Path, table: pd.DataFrame) -> None:
    """Write CSV in which text stays text. `read_table` takes the guards off again."""
    text = _as_csv(table, header=True)
    # Excel needs the byte-order mark to read anything beyond ASCII.
    write_text(path, text, encoding="ascii" if text.isascii() else "utf-8-sig")


@contextmanager
def table_writer(path: Path) -> Iterator[Callable[[pd.DataFrame], object]]:
    """`write_table` in chunks. The file appears only once all of them are written."""
    with atomic(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as stream:
        yield lambda chunk: stream.write(_as_csv(chunk, header=stream.tell() == 0))


def column_name(heading: str) -> str:
    """`Nodule ID` and `nodule-id` both name the column `nodule_id`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", heading).strip().lower())


def _guard(cell: object) -> object:
    return _NEEDS_GUARD.sub("'", cell) if isinstance(cell, str) else cell


def _as_csv(table: pd.DataFrame, *, header: bool) -> str:
    guarded = table.rename(columns=_guard)
    for name in guarded.select_dtypes(exclude="number"):
        guarded[name] = guarded[name].map(_guard)
    return str(
        guarded.to_csv(index=False, header=header, float_format="%.10g", lineterminator="\r\n")
    )


def _detect_encoding(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"There is no table at {path}. Check the path.")
    with path.open("rb") as stream:
        # To the end of a line, so that no character is cut. UTF-16 needs its last byte too.
        sample = stream.read(SAMPLE_BYTES) + stream.readline(SAMPLE_BYTES)
        sample += stream.read(len(sample) % 2 * sample.startswith((BOM_UTF16_LE, BOM_UTF16_BE)))
    encodings = ["utf_8", "utf_16", "cp932"]
    match = charset_normalizer.from_bytes(sample, cp_isolation=encodings, threshold=1.0).best()
    if match is None:
        raise _not_text(path, "UTF-8, UTF-16 or cp932")
    return match.encoding


def _not_text(path: Path, encoding: str) -> InputError:
    return InputError(
        f"{path} is not text in {encoding} throughout. "
        "Save it as CSV in UTF-8, or name its encoding with data.encoding=."
    )


def _records(path: Path, encoding: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        with path.open(encoding=encoding) as lines:
            rows = csv.reader(
                chain([next(lines, "").removeprefix("\ufeff")], lines),
                delimiter=separator,
                skipinitialspace=True,
                strict=True,
            )
            for number, cells in enumerate(rows, start=1):
                yield number, [cell.strip() for cell in cells]
    except UnicodeError as error:
        raise _not_text(path, encoding) from error
    except csv.Error as error:
        raise MalformedCsvError(
            f"{path}, row {number + 1}: not valid CSV ({error}). Look for an unclosed quote."
        ) from error


def _find_header(path: Path, encoding: str, required: Sequence[str]) -> tuple[str, int, list[str]]:
    """The separator, row and cells of the early row that names the most required columns."""
    candidates: list[tuple[str, int, list[str]]] = [(",", 0, [])]
    for separator in SEPARATORS:
        # With the wrong separator, quotes seem misplaced.
        with suppress(MalformedCsvError):
            for number, cells in islice(_records(path, encoding, separator), HEADER_SEARCH_ROWS):
                candidates.append((separator, number, cells))
    separator, number, headings = max(
        candidates, key=lambda found: len({*required} & {*map(column_name, found[2])})
    )
    header = [column_name(heading) for heading in headings]
    if missing := [name for name in required if name not in header]:
        raise InputError(
            f"{path} has no column {', '.join(missing)}. "
            f"Its header must name {', '.join(required)}."
        )
    if repeated := sorted({name for name in header if name and header.count(name) > 1}):
        raise InputError(
            f"{path}, row {number}: the header repeats {', '.join(repeated)}. Keep one of each."
        )
    return separator, number, headings
