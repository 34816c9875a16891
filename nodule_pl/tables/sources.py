"""The rows of a CSV file or a workbook, as text."""

import csv
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from math import inf
from pathlib import Path

import charset_normalizer

from nodule_pl.errors import InputError
from nodule_pl.tables.workbooks import sheet_records, sheet_titles

SAMPLE_BYTES = 2**22
SEPARATORS = ",\t;|"
Records = Iterator[tuple[int, list[str]]]  # Each with the row number that a spreadsheet shows.

# An overlong report is the fault of its row, and not of the file.
csv.field_size_limit(max(csv.field_size_limit(), 2**24))


class MalformedCsvError(InputError):
    pass


def readings(path: Path, encoding: str | None) -> dict[str, Callable[[], Records]]:
    """The ways to read the file: a workbook's sheets by name, or a CSV file's separators."""
    if not path.is_file():
        raise InputError(f"There is no table at {path}. Check the path.")
    if is_workbook(path):
        return {title: partial(sheet_records, path, title) for title in sheet_titles(path)}
    encoding = encoding or _detect_encoding(path)
    return {separator: partial(_csv_records, path, encoding, separator) for separator in SEPARATORS}


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm", ".xls")


def _detect_encoding(path: Path) -> str:
    with path.open("rb") as stream:
        # To the end of a line, so that no character is cut. UTF-16 needs its last byte too.
        sample = stream.read(SAMPLE_BYTES) + stream.readline(SAMPLE_BYTES)
        sample += stream.read(len(sample) % 2 * sample.startswith((BOM_UTF16_LE, BOM_UTF16_BE)))
    encodings = ["utf_8", "utf_16", "cp932"]
    # No limit on how messy the text may look: terse reports can look very messy.
    matches = charset_normalizer.from_bytes(sample, cp_isolation=encodings, threshold=inf)
    # UTF-8 first: accented UTF-8 also decodes as cp932, but hardly ever the reverse.
    match = min(matches, key=lambda reading: reading.encoding != "utf_8", default=None)
    if match is None:
        raise _not_text(path, "UTF-8, UTF-16 or cp932")
    return match.encoding


def _not_text(path: Path, encoding: str) -> InputError:
    return InputError(
        f"{path} is not text in {encoding} throughout. "
        "Save it as CSV in UTF-8, or name its encoding with data.encoding=."
    )


def _csv_records(path: Path, encoding: str, separator: str) -> Records:
    number = 0
    try:
        with path.open(encoding=encoding) as lines:
            unmarked = chain([next(lines, "").removeprefix("\ufeff")], lines)
            rows = csv.reader(unmarked, delimiter=separator, skipinitialspace=True, strict=True)
            for number, cells in enumerate(rows, start=1):
                yield number, [cell.strip() for cell in cells]
    except UnicodeError as error:
        raise _not_text(path, encoding) from error
    except csv.Error as error:
        raise MalformedCsvError(
            f"{path}, row {number + 1}: not valid CSV ({error}). Look for an unclosed quote."
        ) from error
