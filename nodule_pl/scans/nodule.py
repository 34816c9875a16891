"""A nodule that has been placed in its scan."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from nodule_pl.scans.geometry import Array

CENTRE_COLUMNS = ["x_lps", "y_lps", "z_lps"]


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
