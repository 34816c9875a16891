"""The rows of a workbook's sheet, as Excel shows them.

openpyxl is imported where it is used, so that a CSV file does not wait for it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.parsers.expat import ParserCreate

from nodule_pl.storage import explaining_damage

# Stands for a formula whose value the file does not hold.
UNCALCULATED = "#UNCALCULATED!"
# Excel keeps 15 digits of a number, and rounds the others away.
INEXACT_FROM = 1e15


class FromAbove(str):
    """The value of a merged cell, in a row below its first."""


class FromLeft(str):
    """The value of a merged cell, in a column after its first."""


def sheet_titles(path: Path) -> list[str]:
    with _opened(path) as book:
        return [sheet.title for sheet in book.worksheets]


def sheet_records(path: Path, title: str) -> Iterator[tuple[int, list[str]]]:
    merged: list[tuple[Any, str]] = []
    with _opened(path) as book:
        merges, formulas = _merges_and_formulas(path, title, path.stat().st_mtime_ns)
        book[title].reset_dimensions()  # Some programs write a wrong size, which would cut rows.
        for number, row in enumerate(book[title].iter_rows(), start=1):
            cells = [_as_shown(cell, formulas) for cell in row]
            merged = [(area, value) for area, value in merged if area.max_row >= number]
            for area in merges.get(number, []):
                merged.append((area, "".join(cells[area.min_col - 1 : area.min_col])))
            for area, value in merged:
                first = FromAbove(value) if number > area.min_row else value
                cells += [""] * (area.max_col - len(cells))
                rest = [FromLeft(value)] * (area.max_col - area.min_col)
                cells[area.min_col - 1 : area.max_col] = [first, *rest]
            yield number, cells


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    from openpyxl import load_workbook

    damaged = f"{path} is not an .xlsx workbook, or is damaged. Save it as one, with no password."
    with explaining_damage(damaged), path.open("rb") as stream:
        yield load_workbook(stream, read_only=True, data_only=True)


@lru_cache(maxsize=8)
def _merges_and_formulas(path: Path, title: str, _changed: int) -> tuple[dict[int, Any], set[str]]:
    """What openpyxl skips when it streams a sheet's values. Merged areas are by first row."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.worksheet.cell_range import CellRange

    merges, formulas, cell = defaultdict(list), set(), dict[str, str]()

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal cell
        tag = name.rpartition(":")[2]
        if tag == "c":
            cell = attributes
        elif tag == "f" and cell.get("t") != "str":  # That type marks a result of empty text.
            formulas.add(cell.get("r", ""))
        elif tag == "mergeCell":
            area = CellRange(attributes["ref"])
            merges[area.min_row].append(area)

    parser = ParserCreate()
    parser.StartElementHandler = start
    with path.open("rb") as stream:
        reader = ExcelReader(stream, read_only=True)
        reader.read_manifest()
        reader.read_workbook()
        parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        parser.ParseFile(reader.archive.open(parts[title]))
    return merges, formulas


def _as_shown(cell: Any, formulas: set[str]) -> str:
    value = cell.value
    if value is None:
        return UNCALCULATED if formulas and getattr(cell, "coordinate", None) in formulas else ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool) and value == int(value):
        if abs(value) >= INEXACT_FROM:
            return f"{value:.14E}"
        # An id such as 007 is stored as 7, with the format 000.
        padded = re.fullmatch("0+", cell.number_format or "")
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return re.sub("_x000D_\n?", "\n", str(value)).strip()
