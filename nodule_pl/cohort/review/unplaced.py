"""`nodules.unplaced.csv`: the reported lesions that are left for a person to place."""

from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl.cohort.nodules import paths_in
from nodule_pl.cohort.review.nodule_rows import NoduleRows
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.lesion_key import LesionKey
from nodule_pl.places import Place
from nodule_pl.tables.columns import Columns
from nodule_pl.tables.format import AS_FOUND
from nodule_pl.tables.problems import Problems, Row
from nodule_pl.tables.reading import EmptyTableError, find_table, read_table

UNPLACED_STEM, LEDGER = "nodules.unplaced", ".ledger.json"
WORDS = ["patient_id", "series", "reason", "sentences", "side", "lobe", "nodule_id", "lesion_key"]
STATED = ["size_mm", "image_number"]
OF_A_CANDIDATE = [*CENTRE_COLUMNS, "diameter_mm", "confidence"]


class Unplaced(NoduleRows):
    """If it `is_complete`, a lesion that it lacks has been withdrawn by an import."""

    def __init__(self, rows: dict[int, Row], *, is_complete: bool) -> None:
        super().__init__(rows)
        self.is_complete = is_complete


def read_unplaced(root: Path, problems: Problems) -> Unplaced:
    """The lesions that have a scan, each with its `candidates`."""
    if (path := find_table(root, UNPLACED_STEM)) is None:
        return Unplaced({}, is_complete=False)
    is_complete = (root / f"nodules{LEDGER}").exists()
    try:
        table = read_table(path, ["report_id", "lesion", "image"], AS_FOUND)
    except EmptyTableError:
        return Unplaced({}, is_complete=is_complete)
    columns, never = Columns(table, path, problems), pd.Series(False, table.index)
    report_id, lesion = (
        columns.references(name, required=True) for name in ("report_id", "lesion")
    )
    lesions = pd.DataFrame(
        {
            "report_id": report_id,
            "lesion": lesion,
            "image": paths_in(columns, "image"),
            "table_path": str(path),
            **{name: columns.text(name) for name in WORDS},
            **{name: columns.numbers(name, needed=never) for name in STATED},
        }
    )
    rows: dict[int, Row] = {
        number: identified(row) | {"candidates": []}
        for number, row in lesions.to_dict("index").items()
    }
    firsts = table.filter(regex=r"^candidate_\d+_x_lps$").columns
    for prefix in sorted(firsts.str.removesuffix("x_lps")):
        values = {name: columns.numbers(prefix + name, needed=never) for name in OF_A_CANDIDATE}
        for number, candidate in pd.DataFrame(values).dropna().to_dict("index").items():
            rows[number]["candidates"].append(candidate)
    return Unplaced({at: row for at, row in rows.items() if row["image"]}, is_complete=is_complete)


def identified(row: Row) -> Row:
    """A row of format 4 has no id and no key, but it has most of what they are made of."""
    if row.get("nodule_id") and row.get("lesion_key"):
        return row
    number, size_mm, image_number = (
        np.nan_to_num(pd.to_numeric(row.get(name, ""), errors="coerce"))
        for name in ("lesion", *STATED)
    )
    place = Place(row.get("side") or None, row.get("lobe") or None)
    key = LesionKey(place, float(size_mm), int(image_number), number=int(number))
    return row | {
        "nodule_id": row.get("nodule_id") or f"{row['report_id']}-{row['lesion']}",
        "lesion_key": row.get("lesion_key") or (str(key) if place or size_mm else ""),
    }
