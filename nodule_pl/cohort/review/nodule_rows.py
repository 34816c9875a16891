"""Finding the row that a decision about a nodule was made on, in the scan that it was made on."""

import filecmp
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import dist
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.position_columns import COORDINATES
from nodule_pl.cohort.positions import way_of
from nodule_pl.cohort.review.decisions import AboutNodule, Point
from nodule_pl.cohort.review.id_lookup import IdLookup
from nodule_pl.tables.problems import Row

# A spreadsheet saves numbers as it shows them, perhaps rounded. In millimetres, or voxels.
MOVED_FROM = 1.0


def where_is(row: Row) -> Point | str | None:
    """As the table gives it, without opening any file."""
    if not row.get("position_from"):
        return None
    if (way := way_of(row)) in COORDINATES:
        x, y, z = (row[name] for name in COORDINATES[way])
        return x, y, z
    return f"{row['position_from']} {Path(row[way]).name}"


def subject_of(row: Row) -> Row:
    """The fields of `AboutNodule`."""
    names = ["nodule_id", "report_id", "lesion", "lesion_key", "series"]
    image, root = Path(row["image"]), Path(row["table_path"]).parent.resolve()
    return {name: row.get(name, "") for name in names} | {
        "image": (image.relative_to(root) if image.is_relative_to(root) else image).as_posix(),
        "seen_at": where_is(row),
    }


def is_same_place(centre: Iterable[float], other: Iterable[float], diameter_mm: float) -> bool:
    """Whether two centres, in millimetres, are those of one nodule."""
    return dist(centre, other) < diameter_mm / 4


def is_same_image(then: Path, now: Path) -> bool:
    """Whether it is the same path, a copy of that file, or what is left of it after a move."""
    if then.is_file() and now.is_file():
        return then == now or filecmp.cmp(then, now, shallow=False)
    return then == now or (then.name == now.name and not then.exists())


class NoduleRows:
    """The rows of `read_nodules` or of `read_unplaced`, `by_number`."""

    def __init__(self, rows: pd.DataFrame | Mapping[int, Row]) -> None:
        self.by_number = rows.to_dict("index") if isinstance(rows, pd.DataFrame) else {**rows}
        self._ids = IdLookup(
            pd.Series({at: row["nodule_id"] for at, row in self.by_number.items()})
        )
        self._of_report = defaultdict[str, list[int]](list)
        for number, row in self.by_number.items():
            if row["report_id"]:
                self._of_report[row["report_id"].lstrip("0")].append(number)

    def find(self, subject: Row) -> int | None:
        """Excel takes an id such as 4201-1 for a date, so the report and its lesion will do too."""
        if (number := self._ids.find(subject["nodule_id"])) is not None:
            return number
        of_report = self._of_report.get(subject["report_id"].lstrip("0"), [])
        numbers = [at for at in of_report if _is_of_one_lesion(self.by_number[at], subject)]
        return numbers[0] if len(numbers) == 1 else None

    def unmoved(self, decision: AboutNodule) -> int | None:
        """The decision's row, if that is still of the scan and the place that the person saw."""
        if (number := self.find(vars(decision))) is None:
            return None
        row = self.by_number[number]
        then, now = decision.seen_at, where_is(row)
        if isinstance(then, tuple) and isinstance(now, tuple):
            is_there = dist(then, now) < MOVED_FROM
        else:
            is_there = then == now
        return number if is_there and _is_same_scan(decision, row) else None


def _is_of_one_lesion(row: Row, subject: Row) -> bool:
    ids = [each["nodule_id"].lstrip("0") for each in (row, subject)]
    if all(name.startswith(f"{row['report_id'].lstrip('0')}-") for name in ids):
        return ids[0] == ids[1]  # An id outlasts a number.
    if row.get("lesion_key") and subject.get("lesion_key"):
        return bool(row["lesion_key"].partition(" ")[2] == subject["lesion_key"].partition(" ")[2])
    numbers = [each.get("lesion", "").removesuffix(".0") for each in (row, subject)]
    return bool(numbers[0] and numbers[0] == numbers[1])


def _is_same_scan(decision: AboutNodule, row: Row) -> bool:
    """A series' UID outlasts its path. A rating of format 4 names no scan."""
    if "." in decision.series and "." in row["series"]:
        return bool(decision.series == row["series"])
    then = os.path.realpath(Path(row["table_path"]).parent / decision.image)
    return not decision.image or is_same_image(Path(then), Path(row["image"]))
