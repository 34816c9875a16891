"""Tables as spreadsheets save them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from nodule_pl.errors import InputError
from nodule_pl.outputs import finish_pending
from nodule_pl.tables.format import AS_FOUND, OUR_FORMAT, TableFormat, folded
from nodule_pl.tables.sources import MalformedCsvError, Records, is_workbook, readings
from nodule_pl.tables.workbooks import UNCALCULATED, FromAbove, FromLeft
from nodule_pl.tables.writing import GUARD

MAX_TABLE_BYTES = 2**30
CHUNK_ROWS = 2000
HEADER_SEARCH_ROWS = 30
SUFFIXES = (".csv", ".tsv", ".xlsx")


class EmptyTableError(InputError):
    pass


class _Header(NamedTuple):
    """`way` is one of the file's `readings`."""

    way: str
    row: int
    headings: list[str]


def is_table(path: Path, stem: str) -> bool:
    """Whether its name is that of one of a cohort's tables."""
    return path.stem.lower() == stem and path.suffix.lower() in SUFFIXES


def find_table(folder: Path, stem: str) -> Path | None:
    finish_pending(folder)
    files = folder.iterdir() if folder.is_dir() else []
    found = sorted(file for file in files if is_table(file, stem))
    if len(found) > 1:
        raise InputError(f"{folder} holds both {found[0].name} and {found[1].name}. Keep one.")
    return found[0] if found else None


def read_table(
    path: Path, required: Sequence[str], form: TableFormat, given: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Read every cell as trimmed text, indexed by the row number that a spreadsheet shows.

    A table that is `given` in memory stands in for the file.
    """
    if given is not None:
        return cells_of(given, path, required, form)
    if path.is_file() and path.stat().st_size > MAX_TABLE_BYTES:
        raise InputError(f"{path} is larger than the limit of 1 GiB. Split it.")
    return pd.concat(stream_table(path, required, form))


def cells_of(
    frame: pd.DataFrame, name: Path, required: Sequence[str], form: TableFormat
) -> pd.DataFrame:
    """`read_table` for a table in memory, whose rows are numbered as if it had been saved."""
    frame = frame.reset_index() if frame.index.name and frame.index.name not in frame else frame
    table = frame.astype(object).map(_as_text).astype(str).set_axis(range(2, len(frame) + 2))
    table = _named(table, [*map(str, frame.columns)], name, form)
    if absent := [column for column in required if column not in table]:
        raise InputError(f"{name} has no column {', '.join(absent)}. Add it, or rename yours.")
    if table.empty or not table.columns.is_unique:
        raise InputError(f"{name} has no rows, or repeats a column. Give each column once.")
    return table


def _named(table: pd.DataFrame, headings: list[str], path: Path, form: TableFormat) -> pd.DataFrame:
    """Under our names. A report's several columns become its sections, each with its heading."""
    places = {folded(heading): at for at, heading in enumerate(headings)}
    parts = [places[folded(heading)] for heading in form.sections if folded(heading) in places]
    if 0 < len(parts) < len(form.sections):
        absent = next(heading for heading in form.sections if folded(heading) not in places)
        raise InputError(
            f"{path} has no heading {absent}, which data.columns.text names. Check its spelling."
        )
    if len(parts) > 1:
        sections = table.iloc[:, parts].to_numpy().tolist()
        table.isetitem(
            parts[0], [_one_report([headings[at] for at in parts], row) for row in sections]
        )
        kept = [at for at in range(len(headings)) if at not in parts[1:]]
        table, headings = table.iloc[:, kept], [headings[at] for at in kept]
    table = table.set_axis([*map(form.name_of, headings)], axis="columns")
    table.attrs["headings"] = dict(zip(table.columns, headings, strict=True))
    return table


def _in_words(heading: str) -> str:
    """ClinicalHistory and CLINICAL_HISTORY are headings that the reader knows with a space."""
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", heading)


def _one_report(headings: list[str], cells: list[str]) -> str:
    if UNCALCULATED in cells:
        return UNCALCULATED
    return "\n\n".join(
        f"{_in_words(heading)}:\n{cell}"
        for heading, cell in zip(headings, cells, strict=True)
        if cell
    )


def _as_text(cell: object) -> str:
    whole = isinstance(cell, float) and cell.is_integer()  # A column with a gap holds 7 as 7.0.
    return "" if pd.isna(cell) is True else str(cell).strip().removesuffix(".0" * whole)


def stream_table(path: Path, required: Sequence[str], form: TableFormat) -> Iterator[pd.DataFrame]:
    """`read_table` in chunks. `attrs["headings"]` gives each column's name as the file has it."""
    finish_pending(path.parent)
    ways = readings(path, form.encoding)
    way, header_row, headings = _find_header(path, ways, required, form)
    kept = {index: heading for index, heading in enumerate(headings) if heading}
    filled = (record for record in islice(ways[way](), header_row, None) if _has_values(record[1]))
    empty = True
    while chunk := dict(islice(filled, CHUNK_ROWS)):
        for number, cells in chunk.items():
            if is_workbook(path):
                cells += [""] * (len(headings) - len(cells))
            elif any(cells[len(headings) :]) or len(cells) <= max(kept):
                raise InputError(
                    f"{path}, row {number}: {len(cells)} cells under {len(headings)} headings. "
                    f"Complete the row, and put quotes round any cell that holds {way!r}."
                )
        rows = [[GUARD.sub("", cells[index]) for index in kept] for cells in chunk.values()]
        table = _named(pd.DataFrame(rows, list(chunk), dtype=str), [*kept.values()], path, form)
        table.attrs["decimal_comma"] = way == ";"
        empty = False
        yield table
    if empty:
        raise EmptyTableError(f"{path} has a header but no rows. Add at least one.")


def _has_values(cells: list[str]) -> bool:
    """A row that only continues merged cells is part of the row above."""
    return any(cell and not isinstance(cell, FromAbove | FromLeft) for cell in cells)


def _find_header(
    path: Path, ways: dict[str, Callable[[], Records]], required: Sequence[str], form: TableFormat
) -> _Header:
    """The early row that names the most required columns."""
    candidates = [_Header("", 0, [])]
    for way, records in ways.items():
        # With the wrong separator, quotes seem misplaced.
        with suppress(MalformedCsvError):
            for row, cells in islice(records(), HEADER_SEARCH_ROWS):
                headings = ["" if isinstance(cell, FromLeft) else cell for cell in cells]
                candidates.append(_Header(way, row, headings))

    def missing(header: _Header) -> list[str]:
        names = {*map(form.name_of, header.headings)}
        return [name for name in required if name not in names]

    def rank(header: _Header) -> tuple[int, int]:
        """Of a header that is merged over several rows, the last row has the finest headings."""
        continued = {form.name_of(cell) for cell in header.headings if isinstance(cell, FromAbove)}
        return len(missing(header)), -header.row if continued & {*required} else 0

    best = min(candidates, key=rank)
    if absent := missing(best):
        if mapped := [name for name in form.columns if folded(name) in absent]:
            raise InputError(
                f"{path} has no column {mapped[0]}, and no heading {form.columns[mapped[0]]}, "
                f"which data.columns.{mapped[0]} names. Check its spelling."
            )
        mappable = form is not AS_FOUND and form is not OUR_FORMAT
        other_way = f", or name it with data.columns.{absent[0]}=HEADING" if mappable else ""
        raise InputError(f"{path} has no column {', '.join(absent)}. Rename yours{other_way}.")
    sheets = sorted({header.way for header in candidates if not missing(header)})
    if is_workbook(path) and len(sheets) > 1:
        raise InputError(f"{path} has this table on the sheets {', '.join(sheets)}. Keep one.")
    later_sections = [*map(folded, form.sections[1:])]
    names = [
        folded(heading) if folded(heading) in later_sections else form.name_of(heading)
        for heading in filter(None, best.headings)
    ]
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise InputError(
            f"{path}, row {best.row}: the header repeats {', '.join(repeated)}. Keep one of each."
        )
    return best
