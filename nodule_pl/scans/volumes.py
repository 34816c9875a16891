"""Reading just the part of each scan that its nodules need."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nodule_pl.errors import InputError
from nodule_pl.parallel import map_in_threads
from nodule_pl.scans.dicom import FILE_LIST, DicomScan, open_dicom
from nodule_pl.scans.dicom_headers import ct_slices
from nodule_pl.scans.geometry import Geometry
from nodule_pl.scans.image_files import FileScan, check_size, open_file
from nodule_pl.tables.problems import Problems, Row

Scan = DicomScan | FileScan


@dataclass(frozen=True)
class Volume:
    hu: NDArray[Any]  # indexed (slice, row, column)
    geometry: Geometry


def open_scan(path: Path, series: str = "") -> Scan:
    """Read only the headers of a DICOM folder, or of a DICOM, NIfTI, NRRD or MetaImage file."""
    if not path.exists():
        raise InputError(f"the image {path} does not exist. Give its path relative to the table.")
    is_an_image = path.is_file() and path.suffix != FILE_LIST
    if is_an_image and not (frames := ct_slices(path)):
        return open_file(path)
    if is_an_image and len(frames) == 1:
        raise InputError(f"{path} is a single DICOM slice. Name the folder of its series.")
    scan = open_dicom(path, series)
    check_size(scan.name, prod(scan.geometry.size))
    return scan


def read_volumes(scan: Scan, ranges: list[range]) -> list[Volume]:
    """A volume for each range of slices. They share one copy of any slice that several need."""
    numbers = sorted({number for wanted in ranges for number in wanted})
    slices = scan.read({*numbers})
    hu = np.stack([slices.pop(number) for number in numbers])
    starts = np.searchsorted(numbers, [wanted.start for wanted in ranges])
    return [
        Volume(hu[start : start + len(wanted)], scan.geometry.of_slices(wanted))
        for start, wanted in zip(starts, ranges, strict=True)
    ]


def visit_scans(
    nodules: pd.DataFrame,
    visit: Callable[[Scan, list[Row]], None],
    problems: Problems,
    description: str,
) -> None:
    """Open each scan once, in parallel, and `visit` it with its rows. Failures go to `problems`."""
    work = partial(visit_scan, visit=visit, problems=problems)
    map_in_threads(work, rows_by_scan(nodules), description)


def rows_by_scan(nodules: pd.DataFrame) -> list[list[Row]]:
    by_scan: dict[tuple[str, str], list[Row]] = {}
    for name, row in zip(nodules.index, nodules.to_dict("records"), strict=True):
        by_scan.setdefault((row["image"], row["series"]), []).append({**row, "index": name})
    return [*by_scan.values()]


def visit_scan(
    rows: list[Row], visit: Callable[[Scan, list[Row]], None], problems: Problems
) -> None:
    try:
        visit(open_scan(Path(rows[0]["image"]), rows[0]["series"]), rows)
    except (InputError, PermissionError) as error:
        for row in rows:
            problems.add_for(row, str(error))
