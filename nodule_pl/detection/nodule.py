"""A nodule that has been placed in its scan."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from nodule_pl.errors import InputError
from nodule_pl.scans.geometry import Array, box_corners

if TYPE_CHECKING:  # Labelling starts without the readers of scans.
    from nodule_pl.scans.volumes import Scan

CENTRE_COLUMNS = ["x_lps", "y_lps", "z_lps"]
MIN_DIAMETER_MM, MAX_DIAMETER_MM = 1, 300


@dataclass(frozen=True)
class Nodule:
    """`key` is the label of its row in the table that it came from."""

    key: Any
    centre_lps_mm: Array
    diameter_mm: float

    @classmethod
    def of(cls, row: Mapping[str, Any], key: Any = None) -> Self:
        centre_lps_mm = np.array([row[name] for name in CENTRE_COLUMNS], dtype=float)
        return cls(key, centre_lps_mm, float(row["diameter_mm"]))


BAD_DIAMETER = (
    f"diameter_mm is outside {MIN_DIAMETER_MM} to {MAX_DIAMETER_MM}. Give it in millimetres."
)


def check_position(centre_lps_mm: Array, diameter_mm: float, scan: "Scan") -> None:
    geometry = scan.geometry
    if not MIN_DIAMETER_MM <= diameter_mm <= MAX_DIAMETER_MM:
        raise InputError(BAD_DIAMETER)
    if not geometry.holds(centre_lps_mm):
        raise InputError(
            f"the centre is outside {scan.name}, which spans {geometry.describe_extent()} in LPS. "
            "Check the position, and that its columns name the right frame."
        )
    layers = geometry.to_index(box_corners(centre_lps_mm, np.full(3, diameter_mm / 2)))[:, 2]
    if flaw := scan.flaw_between(layers.min(), layers.max()):
        raise InputError(f"{scan.name} has {flaw}")
