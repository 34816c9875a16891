"""Lesions to place, and automatic placements to spot-check."""

from dataclasses import asdict

import numpy as np
import pandas as pd
from pydantic import FiniteFloat

from nodule_pl.app.folder import Folder, Latest, Tables
from nodule_pl.app.queue import ChangedError, Json, Reply, Visit, first_to_show, version_of
from nodule_pl.app.reading import Reader
from nodule_pl.app.scan_cache import ScanCache
from nodule_pl.cohort.positions import locate
from nodule_pl.cohort.review.decisions import Decision, Placing, Point, Verdict
from nodule_pl.cohort.review.nodule_rows import is_same_place, subject_of, where_is
from nodule_pl.detection.nodule import CENTRE_COLUMNS, check_position
from nodule_pl.errors import InputError
from nodule_pl.locating.matching import match_lesions
from nodule_pl.tables.problems import Row
from nodule_pl.text.labeller import FOUND

STATED = ["side", "lobe", "size_mm", "image_number"]


class Position(Reply):
    verdict: Verdict
    centre: Point | None = None
    diameter_mm: FiniteFloat | None = None


class PositionQueue:
    kind: type[Decision] = Placing

    def __init__(self, folder: Folder, reader: Reader, scans: ScanCache) -> None:
        self._folder, self._reader, self._scans = folder, reader, scans
        self._lists = Latest[tuple[list[Row], list[Row]]]()

    def progress(self, by: str) -> tuple[int, int]:
        tables = self._folder.tables()
        total = sum(map(len, self._listed(tables)))
        return total - sum(map(len, self._waiting(tables))), total

    def show(self, visit: Visit) -> Json:
        tables = self._folder.tables()
        unplaced, automatic = self._waiting(tables)
        waiting = [*automatic, *unplaced] if visit.spot_check else [*unplaced, *automatic]
        rows = first_to_show(waiting, visit)
        item = self._item(tables, rows[0]) if rows else None
        self._scans.open_ahead(rows[1:])
        return {"item": item, "unplaced": len(unplaced), "automatic": len(automatic)}

    def decision(self, by: str, reply: Json) -> Decision:
        given, tables = Position.model_validate(reply), self._folder.tables()
        listed = (row for rows in self._listed(tables) for row in rows)
        row = next((row for row in listed if row["nodule_id"] == given.id), None)
        if row is None or given.version != version_of(row):
            raise ChangedError(given.id)
        place: Json = {}
        if given.verdict == "placed":
            if given.centre is None or given.diameter_mm is None:
                raise InputError("Give the nodule's centre and diameter.")
            scan = self._scans[self._scans.key_of(row)].scan
            check_position(np.array(given.centre), given.diameter_mm, scan)
            self._refuse_a_twin(tables, row, given.centre, given.diameter_mm)
            place = {"centre_lps_mm": given.centre, "diameter_mm": given.diameter_mm}
        elif given.verdict == "confirmed" and where_is(row) is None:
            raise InputError(f"{given.id} has no position to confirm. Place it.")
        return Placing(
            by=by, **subject_of(row), verdict=given.verdict, patient_id=row["patient_id"], **place
        )

    def _listed(self, tables: Tables) -> tuple[list[Row], list[Row]]:
        """The unplaced with the likeliest candidates first, and the placed least certain first."""

        def both() -> tuple[list[Row], list[Row]]:
            rows, reports = tables.nodule_rows, tables.report_ids
            unplaced = [
                row
                for row in tables.unplaced.by_number.values()
                if rows.find(row) is None
                and (reports is None or reports.find(row["report_id"]) is not None)
            ]
            cells = tables.nodules.get("position_confidence", pd.Series(dtype=str))
            confidences = pd.to_numeric(cells.str.replace(",", "."), errors="coerce").dropna()
            return sorted(unplaced, key=_best_confidence, reverse=True), [
                rows.by_number[number] | {"index": number, "confidence": confidence}
                for number, confidence in confidences.sort_values(kind="stable").items()
            ]

        return self._lists.of(tables, both)

    def _waiting(self, tables: Tables) -> tuple[list[Row], list[Row]]:
        (unplaced, automatic), decided = self._listed(tables), self._folder.placings(tables)
        return (
            [row for row in unplaced if row["nodule_id"] not in decided.unplaced],
            [row for row in automatic if row["index"] not in decided.of_table],
        )

    def _refuse_a_twin(self, tables: Tables, row: Row, centre: Point, diameter_mm: float) -> None:
        """One nodule with two lesions' labels would poison training."""
        nodules = self._folder.placed(
            tables, tables.nodules[tables.nodules["image"] == row["image"]]
        )
        in_scan = (nodules["image"] == row["image"]) & (nodules["series"] == row["series"])
        others = nodules[in_scan & (nodules["position_from"] == "lps")]
        for other in others[others["nodule_id"] != row["nodule_id"]].to_dict("records"):
            if is_same_place(centre, [other[name] for name in CENTRE_COLUMNS], diameter_mm):
                raise InputError(
                    f"This is already the nodule {other['nodule_id']}. Choose another, or first "
                    "reject that placement."
                )

    def _item(self, tables: Tables, row: Row) -> Json:
        is_automatic = "candidates" not in row
        item = {"id": row["nodule_id"], "version": version_of(row), "automatic": is_automatic}
        number = tables.report_rows.ids.find(row["report_id"])
        item["report"] = text = "" if number is None else tables.report_rows.texts[number]
        said = self._said(text, row) if is_automatic else row
        item |= {name: said.get(name, "") for name in ("sentences", "reason")}
        item["stated"] = {name: said[name] for name in STATED if pd.notna(said.get(name))}
        try:
            item["scan"] = self._scans.describe(row)
            item["candidates"] = self._candidates(row)
        except (InputError, OSError) as error:
            return item | {"scan": None, "candidates": [], "fault": str(error)}
        return item

    def _candidates(self, row: Row) -> list[Json]:
        if "candidates" in row:
            return [
                {"centre": [candidate[name] for name in CENTRE_COLUMNS], **candidate}
                for candidate in row["candidates"]
            ]
        nodule = locate(row, self._scans[self._scans.key_of(row)].scan)
        centre, confidence = nodule.centre_lps_mm.tolist(), row["confidence"]
        return [{"centre": centre, "diameter_mm": nodule.diameter_mm, "confidence": confidence}]

    def _said(self, text: str, row: Row) -> Row:
        """What a report says of one lesion, in the columns of the unplaced ones."""
        if not (text and self._folder.label_set.labels):
            return {}
        lesions = [lesion for lesion in self._reader.lesions(text) if lesion.status == FOUND]
        if (lesion := match_lesions([row], lesions)[0]) is None:
            return {}
        sentences = lesion.sentences_in(text)
        return {"sentences": sentences, **asdict(lesion.place), **asdict(lesion.measured)}


def _best_confidence(row: Row) -> float:
    return float(max((candidate["confidence"] for candidate in row["candidates"]), default=-1))
