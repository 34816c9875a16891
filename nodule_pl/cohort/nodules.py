"""`nodules.csv`: one nodule per row, with where to find it and what is known of it."""

import os
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.columns import Columns
from nodule_pl.cohort.problems import Problems
from nodule_pl.cohort.tables import read_table
from nodule_pl.cohort.volumes import Geometry, read_geometry
from nodule_pl.errors import InputError
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.parallel import map_in_threads

CENTRE_COLUMNS = ["x_lps", "y_lps", "z_lps"]
MIN_DIAMETER_MM, MAX_DIAMETER_MM = 1, 300
SPLIT_SPELLINGS = {"train": "train", "val": "val", "validation": "val", "test": "test"}


def read_nodules(
    path: Path, problems: Problems, *, for_training: bool, encoding: str | None = None
) -> pd.DataFrame:
    """The table with typed columns and absolute image paths, checked against the images' headers.

    Columns that we do not know stay as text. Its place and slice spacing are added.
    """
    required = ["nodule_id", "image", *CENTRE_COLUMNS, "diameter_mm"]
    table = read_table(path, required + ["patient_id"] * for_training, encoding=encoding)
    columns = Columns(table, path, problems)
    nodules = table.assign(
        table_path=str(path),
        table_row=table.index,
        nodule_id=columns.ids("nodule_id"),
        image=[_locate(path, image) for image in columns.text("image", required=True)],
        **{name: columns.numbers(name) for name in [*CENTRE_COLUMNS, "diameter_mm"]},
        **{name: columns.flags(name, empty_means="unknown") for name in IMAGE_CLASSES},
    )
    if for_training:
        nodules = nodules.assign(
            patient_id=columns.text("patient_id", required=True),
            report_id=columns.text("report_id"),
            location=columns.text("location"),
            split=columns.choices("split", SPLIT_SPELLINGS),
        )
    columns.complain(
        (nodules["diameter_mm"] < MIN_DIAMETER_MM) | (nodules["diameter_mm"] > MAX_DIAMETER_MM),
        f"diameter_mm is outside {MIN_DIAMETER_MM} to {MAX_DIAMETER_MM}. Give it in millimetres.",
    )
    return nodules.assign(slice_spacing_mm=_check_images(nodules, path, problems))


def has_image_labels(nodules: pd.DataFrame) -> pd.Series:
    return nodules[IMAGE_CLASSES].notna().any(axis=1)


def _locate(table_path: Path, image: str) -> str:
    return os.path.realpath(table_path.parent / image.replace("\\", "/")) if image else ""


def _check_images(nodules: pd.DataFrame, path: Path, problems: Problems) -> pd.Series:
    """Note unreadable images and centres outside them. Returns each row's slice spacing."""
    rows_by_image = nodules[nodules["image"] != ""].groupby("image", sort=False).groups
    centres = nodules[CENTRE_COLUMNS].dropna()
    centres_lps_mm = dict(zip(centres.index, centres.to_numpy(), strict=True))
    headers = map_in_threads(_try_header, list(map(str, rows_by_image)), "Checking images")
    spacings = {}
    for (image, rows), header in zip(rows_by_image.items(), headers, strict=True):
        if isinstance(header, InputError):
            problems.add(path, rows, str(header))
            continue
        spacings[image] = header.slice_spacing_mm
        if outside := [
            row for row in rows if row in centres_lps_mm and not header.holds(centres_lps_mm[row])
        ]:
            problems.add(
                path,
                outside,
                f"the centre is outside {image}, which spans {header.describe_extent()}. "
                "Give patient millimetres in LPS: from RAS, negate x and y.",
            )
    return nodules["image"].map(spacings)


def _try_header(image: str) -> Geometry | InputError:
    try:
        return read_geometry(Path(image))
    except InputError as error:
        return error
