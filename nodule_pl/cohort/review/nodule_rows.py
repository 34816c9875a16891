"""Finding the row that a decision about a nodule was made on."""

from math import dist
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.position_columns import COORDINATES
from nodule_pl.cohort.positions import way_of
from nodule_pl.cohort.review.decisions import AboutNodule, Point
from nodule_pl.cohort.review.id_lookup import IdLookup
from nodule_pl.scans.volumes import Row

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
    names = {name: row.get(name, "") for name in ("nodule_id", "report_id", "lesion")}
    return names | {"seen_at": where_is(row)}


def lesion_key(report_id: str, lesion: str) -> tuple[str, str]:
    return report_id.lstrip("0"), lesion.removesuffix(".0")


class NoduleRows:
    """For a table of `read_nodules`, whose rows are `by_number`."""

    def __init__(self, nodules: pd.DataFrame) -> None:
        self.by_number: dict[int, Row] = nodules.to_dict("index")
        self._ids = IdLookup(nodules["nodule_id"])
        self._of_lesion: dict[tuple[str, str], list[int]] = {}
        for number, row in self.by_number.items():
            if row["report_id"] and row.get("lesion"):
                key = lesion_key(row["report_id"], row["lesion"])
                self._of_lesion.setdefault(key, []).append(number)

    def find(self, nodule_id: str, report_id: str, lesion: str) -> int | None:
        """Excel takes an id such as 4201-1 for a date, so the report and lesion will do too."""
        if (number := self._ids.find(nodule_id)) is not None:
            return number
        numbers = self._of_lesion.get(lesion_key(report_id, lesion), [])
        return numbers[0] if len(numbers) == 1 else None

    def named_by(self, decision: AboutNodule) -> int | None:
        return self.find(decision.nodule_id, decision.report_id, decision.lesion)

    def unmoved(self, decision: AboutNodule) -> int | None:
        """The decision's row, if that still lies where the person saw it."""
        if (number := self.named_by(decision)) is None:
            return None
        then, now = decision.seen_at, where_is(self.by_number[number])
        if isinstance(then, tuple) and isinstance(now, tuple):
            return number if dist(then, now) < MOVED_FROM else None
        return number if then == now else None
