"""`nodules.unplaced.csv`: the reported lesions that are left for a person to place."""

from pathlib import Path

import pandas as pd

from nodule_pl.cohort.nodules import paths_in
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.scans.volumes import Row
from nodule_pl.tables.columns import Columns
from nodule_pl.tables.format import AS_FOUND
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import EmptyTableError, find_table, read_table

UNPLACED_STEM = "nodules.unplaced"
WORDS = ["patient_id", "series", "reason", "sentences", "side", "lobe"]
STATED = ["size_mm", "image_number"]
OF_A_CANDIDATE = [*CENTRE_COLUMNS, "diameter_mm", "confidence"]


def read_unplaced(root: Path, problems: Problems) -> list[Row]:
    """The lesions that have a scan, each with its `candidates` and the id that it would get."""
    if (path := find_table(root, UNPLACED_STEM)) is None:
        return []
    try:
        table = read_table(path, ["report_id", "lesion", "image"], AS_FOUND)
    except EmptyTableError:
        return []
    columns, never = Columns(table, path, problems), pd.Series(False, table.index)
    report_id, lesion = (
        columns.references(name, required=True) for name in ("report_id", "lesion")
    )
    lesions = pd.DataFrame(
        {
            "nodule_id": report_id + "-" + lesion,
            "report_id": report_id,
            "lesion": lesion,
            "image": paths_in(columns, "image"),
            **{name: columns.text(name) for name in WORDS},
            **{name: columns.numbers(name, needed=never) for name in STATED},
        }
    )
    rows = {number: row | {"candidates": []} for number, row in lesions.to_dict("index").items()}
    for prefix in table.filter(regex=r"^candidate_\d+_x_lps$").columns.str.removesuffix("x_lps"):
        values = {name: columns.numbers(prefix + name, needed=never) for name in OF_A_CANDIDATE}
        for number, candidate in pd.DataFrame(values).dropna().to_dict("index").items():
            rows[number]["candidates"].append(candidate)
    return [row for row in rows.values() if row["image"]]
