"""The table of nodules, with the positions that were decided in review."""

import os
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.review.decisions import Placing
from nodule_pl.cohort.review.id_lookup import IdLookup
from nodule_pl.cohort.review.nodule_rows import NoduleRows
from nodule_pl.cohort.review.unplaced import Unplaced
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.tables.problems import Row

OF_A_LESION = ["nodule_id", "report_id", "lesion", "lesion_key", "patient_id", "image", "series"]


@dataclass(frozen=True, eq=False)
class Placings:
    """The decisions in force: about rows `of_table`, by number, and about `unplaced` lesions, by
    id and each with its row. `lapsed` are the ids of those whose row has moved, come or gone since.
    """

    of_table: dict[int, Placing]
    unplaced: dict[str, tuple[Placing, Row]]
    lapsed: list[str]

    @classmethod
    def among(
        cls,
        decided: list[Placing],
        rows: NoduleRows,
        lesions: Unplaced,
        reports: IdLookup | None,
    ) -> "Placings":
        of_table, unplaced, fitting = {}, {}, set()
        for placing in decided:
            if (number := rows.unmoved(placing)) is not None:
                of_table[number] = placing
            elif (
                (lesion := _lesion_of(placing, lesions))
                and rows.find(lesion) is None
                and (reports is None or reports.find(placing.report_id) is not None)
            ):
                unplaced[lesion["nodule_id"]] = placing, lesion
            else:
                continue
            fitting.add(placing.nodule_id)
        return cls(of_table, unplaced, sorted({placing.nodule_id for placing in decided} - fitting))

    @property
    def gain(self) -> int:
        """The rows that they add, less those that they reject."""
        added = sum(placing.verdict == "placed" for placing, _ in self.unplaced.values())
        return added - sum(placing.verdict == "not found" for placing in self.of_table.values())

    def applied_to(self, table: pd.DataFrame, reports: pd.DataFrame, log: Path) -> pd.DataFrame:
        """Less the rejected rows, and with new ones, numbered after the table's and in no split.

        `seen_by_a_person` marks those that someone placed or confirmed.
        """
        if not (self.of_table or self.unplaced):
            return table
        rows = table.assign(seen_by_a_person=False).to_dict("index")
        for number in self.of_table.keys() & rows.keys():
            if (placing := self.of_table[number]).verdict == "not found":
                del rows[number]
            else:
                rows[number] |= _placed(placing, log)
        blank = dict.fromkeys(table.select_dtypes(exclude="number"), "")
        added = self._new_rows(reports, log)
        rows |= {at: blank | row for at, row in enumerate(added, max(table.index, default=1) + 1)}
        placed = pd.DataFrame([*rows.values()], [*rows]) if rows else table[:0]
        placed = placed.reindex(columns=table.columns.union(placed.columns, sort=False))
        placed.attrs = table.attrs
        return placed.fillna({"lesion": "", "lesion_key": ""})

    def _new_rows(self, reports: pd.DataFrame, log: Path) -> list[Row]:
        """The tables have the last word on ids and paths, which may have been corrected since."""
        report_rows, rows = IdLookup(reports["report_id"]), []
        for placing, lesion in self.unplaced.values():
            if placing.verdict != "placed":
                continue
            row = {name: lesion[name] for name in OF_A_LESION} | {"nodule_id": placing.nodule_id}
            row["image"] = os.path.realpath(log.parent / row["image"])
            if (number := report_rows.find(placing.report_id)) is not None:
                row["report_id"] = reports.at[number, "report_id"]
                row["patient_id"] = reports.at[number, "patient_id"] or row["patient_id"]
            rows.append(row | _placed(placing, log))
        return rows


def _lesion_of(placing: Placing, lesions: Unplaced) -> Row | None:
    """Unless an import has withdrawn its lesion, a decision needs no row."""
    if not lesions.is_complete and lesions.find(vars(placing)) is None:
        return vars(placing) if placing.seen_at is None else None
    number = lesions.unmoved(placing)
    return None if number is None else lesions.by_number[number]


def _placed(placing: Placing, log: Path) -> Row:
    if placing.centre_lps_mm is None:
        return {"seen_by_a_person": True}
    return {
        **dict(zip(CENTRE_COLUMNS, placing.centre_lps_mm, strict=True)),
        "diameter_mm": placing.diameter_mm,
        "position_from": "lps",
        "location": "",  # It came from the report, which may name the wrong side.
        "seen_by_a_person": True,
        "table_path": str(log),
        "table_row": placing.line,
    }
