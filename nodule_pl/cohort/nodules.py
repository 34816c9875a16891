"""`nodules.csv`: one nodule per row, with where to find it and what is known of it."""

import os
from pathlib import Path
from typing import Any

import pandas as pd

from nodule_pl.cohort.position_columns import FILES, POINTS, WAYS
from nodule_pl.detection.nodule import BAD_DIAMETER, MAX_DIAMETER_MM, MIN_DIAMETER_MM
from nodule_pl.errors import InputError
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.tables.columns import Columns
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import read_table

CHANCE = "chance"
# Marks a nodule that was placed or confirmed in review. That counts for more than our network.
VOUCHED = "seen_by_a_person"
SPLIT_SPELLINGS = {"train": "train", "val": "val", "validation": "val", "test": "test"}
# So many nodules with image labels are a test set of their own. Those with no report need be
# fewer, since nothing else can score them.
ENOUGH_LABELLED, ENOUGH_WITH_NO_REPORT = 30, 5


def read_nodules(
    path: Path,
    problems: Problems,
    form: TableFormat,
    *,
    for_training: bool,
    given: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """The table with typed columns and absolute paths. Columns that we do not know stay as text.

    `table_path` and `table_row` say where each row came from. No image is opened. A `given` table
    stands in for the file.
    """
    required = ["nodule_id", "image", "patient_id"] if for_training else ["nodule_id", "image"]
    return _typed(read_table(path, required, form, given), path, problems, form, for_training)


def no_nodules(form: TableFormat) -> pd.DataFrame:
    """An empty table with the columns and types that `read_nodules` gives for training."""
    cells = pd.DataFrame(columns=["nodule_id", "image", *WAYS["lps"]], dtype=str)
    return _typed(cells, Path(), Problems(), form, for_training=True).astype({"image": str})


def _typed(
    table: pd.DataFrame, path: Path, problems: Problems, form: TableFormat, for_training: bool
) -> pd.DataFrame:
    if not for_training:
        table = _without_our_scores(table, form.label_set)
    columns = Columns(table, path, problems)
    nodules = table.assign(
        table_path=str(path),
        table_row=table.index,
        nodule_id=columns.ids("nodule_id"),
        image=paths_in(columns, "image", required=True),
        series=columns.text("series"),
        **_position_columns(columns, in_lung=form.label_set.in_lung),
        **{name: columns.flags(name, empty_means="unknown") for name in form.label_set.classes},
    )
    if VOUCHED in table:  # The table has come from a loaded cohort.
        nodules[VOUCHED] = columns.flags(VOUCHED, empty_means="a nodule that nobody has seen") == 1
    if not for_training:
        return nodules
    return nodules.assign(
        patient_id=columns.patients(required=True),
        report_id=columns.references("report_id"),
        location=columns.text("location"),
        split=columns.choices("split", SPLIT_SPELLINGS),
    )


def has_image_labels(nodules: pd.DataFrame, label_set: LabelSet) -> pd.Series:
    return nodules[label_set.class_names].notna().any(axis=1)


def scored_by_images(nodules: pd.DataFrame, label_set: LabelSet) -> bool:
    """Whether image labels are these nodules' truth. A few do not displace the reports."""
    labelled, reported = has_image_labels(nodules, label_set), nodules["report_id"] != ""
    return bool(
        labelled.sum() > (reported & ~labelled).sum()
        or labelled.sum() >= ENOUGH_LABELLED
        or (labelled & ~reported).sum() >= ENOUGH_WITH_NO_REPORT
    )


def paths_in(columns: Columns, name: str, *, required: bool = False) -> list[str]:
    folder, cells = columns.path.parent, columns.text(name, required=required)
    return [cell and os.path.realpath(folder / cell.replace("\\", "/")) for cell in cells]


def _without_our_scores(table: pd.DataFrame, label_set: LabelSet) -> pd.DataFrame:
    """In the `scores.csv` of a search, a class holds labels only if someone has put them there."""
    if not {CHANCE, "status"} <= {*table}:
        return table
    cells = table.filter(label_set.class_names)
    numbers = cells.map(lambda cell: pd.to_numeric(cell.replace(",", "."), errors="coerce"))
    return table.drop(columns=cells.columns[((numbers > 0) & (numbers < 1)).any()])


def _position_columns(columns: Columns, *, in_lung: bool) -> dict[str, Any]:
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

    # Only in a lung can we outline what lies at a point.
    needs_diameter = way.isin(POINTS) & (not in_lung)
    diameter_mm = columns.numbers("diameter_mm", needed=needs_diameter)
    columns.complain(
        (diameter_mm < MIN_DIAMETER_MM) | (diameter_mm > MAX_DIAMETER_MM), BAD_DIAMETER
    )
    values: dict[str, Any] = {"diameter_mm": diameter_mm}
    is_given = needs_diameter | (columns.text("diameter_mm") != "")
    faulty = way.isin(POINTS) & is_given & ~diameter_mm.between(MIN_DIAMETER_MM, MAX_DIAMETER_MM)
    for kind, names in offered.items():
        for name in names:
            if kind in FILES:
                values[name] = paths_in(columns, name)
            else:
                values[name] = columns.numbers(name, needed=way == kind)
                faulty |= (way == kind) & values[name].isna()
    mark = columns.text("mark")
    way = way.mask(way.isin(FILES) & (mark != ""), way + "#" + mark)
    return {**values, "position_from": way.mask(faulty, "")}
