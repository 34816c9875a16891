"""Outlined nodules and whole chests, from two folders in the cohort format."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl.detection.lungs import Lungs, find_lungs
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.detection.unet import OPACITIES
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.isotropic import Grid, isotropic
from nodule_pl.scans.volumes import open_scan

# The licence of NSCLC-Radiomics allows no commercial use, so its scans are only measured on.
TRAINABLE = "LIDC"
MARGIN_MM = 45
# An opacity that its readers did not outline, and that is no negative: LPS and diameter.
UNMARKED = {"LIDC-IDRI-0008": [[68, 38, -134, 90]]}


@dataclass(frozen=True)
class Cube:
    hu: Grid
    mask: Grid
    centre_lps_mm: Array
    diameter_mm: float
    opacity: int


@dataclass(frozen=True)
class Chest:
    """`nodules` are its real ones. `lures` are where a finder has been wrong, fine and coarse."""

    patient: str
    grid: Grid
    lungs: Lungs
    nodules: pd.DataFrame
    lung_points: Array
    lures: dict[bool, list[Array]] = field(default_factory=lambda: {False: [], True: []})

    def is_clear(self, point_lps_mm: Array, reach_mm: float, from_mm: float = 0) -> bool:
        """Whether no real nodule of at least `from_mm` comes within reach of the point."""
        centres, diameters = self.real
        distances = np.linalg.norm(centres - point_lps_mm, axis=1) - diameters / 2
        return not ((distances < reach_mm) & (diameters >= from_mm)).any()

    @cached_property
    def real(self) -> tuple[Array, Array]:
        values = np.vstack([self.nodules, *UNMARKED.get(self.patient, [])]).astype(float)
        return values[:, :3], values[:, 3]


def read_cubes(root: Path, splits: list[str]) -> list[Cube]:
    """The column `outline` names each nodule's mask."""
    rows = pd.read_csv(root / "nodules.csv")
    return [
        Cube(
            *(isotropic(open_scan(root / row[name])) for name in ("image", "outline")),
            np.array([row[name] for name in CENTRE_COLUMNS]),
            row["diameter_mm"],
            int(np.argmax([row[name] for name in OPACITIES])),
        )
        for row in rows[rows["split"].isin(splits)].to_dict("records")
    ]


def patients_of(root: Path) -> list[str]:
    return sorted(file.name.partition(".")[0] for file in (root / "images").iterdir())


def read_chest(root: Path, patient: str) -> Chest:
    """`images/` has a scan for each patient, whether or not `nodules.csv` lists one in it."""
    (file,) = (root / "images").glob(f"{patient}.*")
    grid = isotropic(open_scan(file))
    lungs, rows = find_lungs(grid, patient), pd.read_csv(root / "nodules.csv")
    return Chest(
        patient,
        grid.within(lungs.low_lps_mm - MARGIN_MM, lungs.high_lps_mm + MARGIN_MM),
        lungs,
        rows.loc[rows["patient_id"] == patient, [*CENTRE_COLUMNS, "diameter_mm"]],
        lungs.grid.to_lps_mm(np.argwhere(lungs.mask).astype(float)),
    )
