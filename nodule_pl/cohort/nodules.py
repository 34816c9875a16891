"""`nodules.csv`: one nodule per row, with where to find it and what is known of it."""

import os
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from nodule_pl import __version__
from nodule_pl.cohort.columns import Columns
from nodule_pl.cohort.fingerprint import image_states
from nodule_pl.cohort.geometry import Array, box_corners
from nodule_pl.cohort.positions import COORDINATES, FILES, WAYS, position_of
from nodule_pl.cohort.problems import Problems
from nodule_pl.cohort.table_format import TableFormat
from nodule_pl.cohort.tables import read_table
from nodule_pl.cohort.volumes import CENTRE_COLUMNS, Row, Scan, visit_scans
from nodule_pl.errors import InputError
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.storage import digest, memo

MIN_DIAMETER_MM, MAX_DIAMETER_MM = 1, 300
BAD_DIAMETER = (
    f"diameter_mm is outside {MIN_DIAMETER_MM} to {MAX_DIAMETER_MM}. Give it in millimetres."
)
SPLIT_SPELLINGS = {"train": "train", "val": "val", "validation": "val", "test": "test"}
LOCATED = [*CENTRE_COLUMNS, "diameter_mm", "slice_spacing_mm"]


def read_nodules(
    path: Path, problems: Problems, form: TableFormat, *, for_training: bool
) -> pd.DataFrame:
    """The table with typed columns and absolute paths. Columns that we do not know stay as text.

    `table_path` and `table_row` say where each row came from. No image is opened.
    """
    table = read_table(path, ["nodule_id", "image"] + ["patient_id"] * for_training, form)
    columns = Columns(table, path, problems)
    nodules = table.assign(
        table_path=str(path),
        table_row=table.index,
        nodule_id=columns.ids("nodule_id"),
        image=_paths(columns, "image", required=True),
        series=columns.text("series"),
        **_position_columns(columns),
        **{name: columns.flags(name, empty_means="unknown") for name in IMAGE_CLASSES},
    )
    if not for_training:
        return nodules
    return nodules.assign(
        patient_id=columns.text("patient_id", required=True),
        report_id=columns.text("report_id"),
        location=columns.text("location"),
        split=columns.choices("split", SPLIT_SPELLINGS),
    )


def locate_nodules(
    nodules: pd.DataFrame, problems: Problems, cache_dir: Path | None = None
) -> pd.DataFrame:
    """Add each centre in LPS, the diameter and the slice spacing, checked against the headers.

    They are NaN for a row with a problem. Reading an archive's headers takes minutes, so results
    are kept in `cache_dir` until the row or its files change.
    """
    readable = nodules[(nodules["image"] != "") & (nodules["position_from"] != "")]
    given = readable.filter(
        ["series", "position_from", "diameter_mm", *chain(*COORDINATES.values())]
    )
    given = given.join(readable.filter(["image", *FILES]).apply(image_states))
    keys = pd.Series(
        [digest(__version__, row) for row in given.to_dict("records")], given.index, str
    )

    def locate(scan: Scan, rows: list[Row]) -> None:
        for row in rows:
            try:
                located[keys[row["index"]]] = _locate(row, scan)
            except InputError as error:
                problems.add_for(row, str(error))

    with memo(cache_dir and cache_dir / "positions.json") as located:
        visit_scans(readable[~keys.isin(located)], locate, problems, "Checking images")
    found = {name: located[key] for name, key in keys.items() if key in located}
    return nodules.assign(
        **pd.DataFrame(list(found.values()), list(found), LOCATED, float).reindex(nodules.index)
    )


def has_image_labels(nodules: pd.DataFrame) -> pd.Series:
    return nodules[IMAGE_CLASSES].notna().any(axis=1)


def _paths(columns: Columns, name: str, *, required: bool = False) -> list[str]:
    folder, cells = columns.path.parent, columns.text(name, required=required)
    return [each and os.path.realpath(folder / each.replace("\\", "/")) for each in cells]


def _position_columns(columns: Columns) -> dict[str, Any]:
    """Each row uses the way whose columns it fills. `position_from` is empty for a faulty row."""
    offered = {way: names for way, names in WAYS.items() if {*names} <= {*columns.table}}
    if not offered:
        ways = "; ".join(", ".join(names) for names in WAYS.values())
        raise InputError(f"{columns.path} gives no position. Its header must name one of: {ways}.")
    used = pd.DataFrame(
        {way: (columns.table[names] != "").any(axis=1) for way, names in offered.items()}
    )
    columns.complain(used.sum(axis=1) == 0, "the position is empty. Fill it in, or delete the row.")
    columns.complain(used.sum(axis=1) > 1, "the position is given in several ways. Keep one.")
    way = used.idxmax(axis=1).where(used.sum(axis=1) == 1, "")

    diameter_mm = columns.numbers("diameter_mm", needed=way.isin(COORDINATES))
    columns.complain(
        (diameter_mm < MIN_DIAMETER_MM) | (diameter_mm > MAX_DIAMETER_MM), BAD_DIAMETER
    )
    values: dict[str, Any] = {"diameter_mm": diameter_mm}
    faulty = way.isin(COORDINATES) & ~diameter_mm.between(MIN_DIAMETER_MM, MAX_DIAMETER_MM)
    for each, names in offered.items():
        for name in names:
            if each in FILES:
                values[name] = _paths(columns, name)
            else:
                values[name] = columns.numbers(name, needed=way == each)
                faulty |= (way == each) & values[name].isna()
    return {**values, "position_from": way.mask(faulty, "")}


def check_position(centre_lps_mm: Array, diameter_mm: float, scan: Scan) -> None:
    geometry = scan.geometry
    if not MIN_DIAMETER_MM <= diameter_mm <= MAX_DIAMETER_MM:
        raise InputError(BAD_DIAMETER)
    if not geometry.holds(centre_lps_mm):
        raise InputError(
            f"the centre is outside {scan.name}, which spans {geometry.describe_extent()} in LPS. "
            "Check the position, and that its columns name the right frame."
        )
    layers = geometry.to_index(box_corners(centre_lps_mm, np.full(3, diameter_mm / 2)))[:, 2]
    if gap_mm := scan.widest_gap_mm(layers.min(), layers.max()):
        raise InputError(
            f"{scan.name} has a gap of {gap_mm:.1f} mm through the nodule. Export all its slices."
        )


def _locate(row: Row, scan: Scan) -> list[float]:
    centre_lps_mm, diameter_mm = position_of(row, scan.geometry)
    check_position(centre_lps_mm, diameter_mm, scan)
    return [*centre_lps_mm, diameter_mm, scan.geometry.slice_spacing_mm(centre_lps_mm)]
