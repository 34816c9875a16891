"""The ways in which a table can say where a nodule is. The column names declare the way."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from nodule_pl.cohort.position_columns import COORDINATES
from nodule_pl.detection.nodule import MIN_DIAMETER_MM, Nodule, check_position
from nodule_pl.errors import InputError
from nodule_pl.interchange.marks.dicom_masks import check_source
from nodule_pl.interchange.marks.mark import Mark, Place, chosen_places, listed
from nodule_pl.interchange.marks.markups import read_points, read_rulers
from nodule_pl.interchange.marks.masks import read_mask
from nodule_pl.scans.geometry import TO_LPS, Geometry
from nodule_pl.scans.volumes import Scan
from nodule_pl.tables.problems import Problems, Row

READERS = {"mask": read_mask, "ruler": read_rulers, "point_list": read_points}


def nodules_in(scan: Scan, rows: list[Row], problems: Problems) -> list[Nodule]:
    """One for each row that lies in the scan, named by the row's `index`."""
    nodules = []
    for row in rows:
        try:
            nodules.append(locate(row, scan))
        except InputError as error:
            problems.add_for(row, str(error))
    return nodules


def locate(row: Row, scan: Scan) -> Nodule:
    centre_lps_mm, diameter_mm = position_of(row, scan.geometry)
    if isinstance(mask := row.get("mask"), str) and mask:
        check_source(Path(mask), scan)
    if np.isnan(diameter_mm):
        # Imported only now, so that a cohort with all its diameters opens without torch.
        from nodule_pl.detection.outlining import measure_at

        check_position(centre_lps_mm, MIN_DIAMETER_MM, scan)
        nodule = measure_at(scan, centre_lps_mm)
    else:
        nodule = Nodule(centre_lps_mm, diameter_mm)
    check_position(nodule.centre_lps_mm, nodule.diameter_mm, scan)
    return replace(nodule, name=row["index"])


def position_of(row: Row, geometry: Geometry) -> Place:
    """The centre in LPS and the diameter, which is NaN if it has yet to be measured."""
    way = way_of(row)
    if way in COORDINATES:
        point = np.array([row[name] for name in COORDINATES[way]], dtype=float)
        centre_lps_mm = geometry.to_lps_mm(point) if way == "index" else point * TO_LPS[way]
        return centre_lps_mm, row["diameter_mm"]
    places = marked_places(row, read_marks(way, Path(row[way])))
    if len(places) > 1:
        raise InputError(
            f"{row[way]} marks {len(places)} places, and a row is one nodule. "
            f"In the column mark, put one of: {listed([*places])}."
        )
    return next(iter(places.values()))


def way_of(row: Row) -> str:
    """`position_from` is the way and, after a #, any mark that the row names in its file."""
    return str(row["position_from"].partition("#")[0])


def read_marks(way: str, path: Path) -> list[Mark]:
    if not path.is_file():
        raise InputError(f"the {way} {path} does not exist. Give its path relative to the table.")
    return READERS[way](path)


def marked_places(row: Row, marks: list[Mark]) -> dict[str, Place]:
    """Of the marks of the row's file. The row's own `diameter_mm` wins over a measured one."""
    way, _, wanted = row["position_from"].partition("#")
    given = not np.isnan(row["diameter_mm"])
    return {
        name: (centre_lps_mm, row["diameter_mm"] if given else round(measured_mm, 2))
        for name, (centre_lps_mm, measured_mm) in chosen_places(marks, wanted, row[way]).items()
    }
