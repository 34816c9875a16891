"""One lesion in one scan, as it is carried from a search or a table's row to the export."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from math import nan
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from nodule_pl.errors import InputError
from nodule_pl.scans.geometry import Array, box_corners

if TYPE_CHECKING:  # Labelling starts without SciPy and the readers of scans.
    from nodule_pl.detection.measuring import Outline
    from nodule_pl.scans.volumes import Scan

CENTRE_COLUMNS = ["x_lps", "y_lps", "z_lps"]
MEASURED = [*CENTRE_COLUMNS, "diameter_mm", "slice_spacing_mm"]
MIN_DIAMETER_MM, MAX_DIAMETER_MM = 1, 300
BAD_DIAMETER = (
    f"diameter_mm is outside {MIN_DIAMETER_MM} to {MAX_DIAMETER_MM}. Give it in millimetres."
)


class StatusCode(StrEnum):
    """Each value is how a table's column `status` begins."""

    OK = "ok"
    # Scored, with a caution.
    FAR_FROM_TRAINING = "far from training"
    CUT_OFF = "cut off"
    # Not scored. The detail alone says what is wrong with a faulty row or scan.
    NOT_SHOWN = "no nodule of this size is seen here"
    FAULTY = ""


@dataclass(frozen=True)
class Status:
    code: StatusCode = StatusCode.OK
    detail: str = ""

    @property
    def is_ok(self) -> bool:
        return self.code is StatusCode.OK

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.code.value, self.detail]))


@dataclass(frozen=True, eq=False)
class Nodule:
    """Each step returns a copy with what it has learned. A number that is not known is NaN.

    | step | fills in |
    |---|---|
    | a table's row | `name`, which is the row's label, the centre and the diameter |
    | outlining | `outline`, and the probability of each `opacity` |
    | the search | those, the `probability` that it is a nodule, and its `position` in the lungs |
    | inspection | `slice_spacing_mm` and `status` |
    | scoring | `scores`, and `calls` for the classes that have a threshold |
    """

    centre_lps_mm: Array
    diameter_mm: float
    name: Any = None
    outline: "Outline | None" = None
    opacity: dict[str, float] = field(default_factory=dict)
    probability: float = nan
    position: dict[str, float] = field(default_factory=dict)
    slice_spacing_mm: float = nan
    status: Status = Status()
    scores: dict[str, float] = field(default_factory=dict)
    calls: dict[str, bool] = field(default_factory=dict)

    @classmethod
    def of(cls, row: Mapping[str, Any], name: Any = None) -> Self:
        centre_lps_mm = np.array([row[column] for column in CENTRE_COLUMNS], dtype=float)
        return cls(centre_lps_mm, float(row["diameter_mm"]), name)

    @property
    def measurements(self) -> dict[str, float]:
        """As the columns of a table."""
        values = [*self.centre_lps_mm, self.diameter_mm, self.slice_spacing_mm]
        return dict(zip(MEASURED, values, strict=True))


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
