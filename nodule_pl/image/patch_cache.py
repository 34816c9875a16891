"""Cutting each nodule's patch and measuring its features once, and keeping them on disk."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar

import numpy as np
import pandas as pd

from nodule_pl import REVISION
from nodule_pl.detection.inspection import slices_within
from nodule_pl.detection.nodule import CENTRE_COLUMNS, Nodule
from nodule_pl.image.features import measure
from nodule_pl.image.grid import sampling_grid
from nodule_pl.image.patch_file import FIELDS, is_whole, write_patch
from nodule_pl.image.recentring import search_reach_mm
from nodule_pl.image.settings import FixedPatch, ScaledPatch
from nodule_pl.image.shells import shell_reach_mm
from nodule_pl.image.transforms.sample_patch import cut_patch
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.volumes import Scan, Volume, read_volumes, visit_scans
from nodule_pl.storage import digest, exclusive
from nodule_pl.tables.problems import Problems, Row


@dataclass(frozen=True)
class PatchCache:
    """A file is named by the image's content, the nodule's place and size, and the settings, so a
    change to any of them never finds a stale patch."""

    patch: FixedPatch | ScaledPatch
    cache_dir: Path
    wants_all: ClassVar[bool] = False

    @cached_property
    def folder(self) -> Path:
        return self.cache_dir / "patches" / digest(REVISION, FIELDS, self.patch.model_dump())[:12]

    def file(self, nodule: Nodule, image_digest: str) -> Path:
        name = digest(image_digest, nodule.diameter_mm, *nodule.centre_lps_mm)[:32]
        return self.folder / f"{name}.npy"

    def reach_mm(self, nodule: Nodule) -> Array:
        return patch_reach_mm(nodule, self.patch)

    def keep(self, nodule: Nodule, volume: Volume, image_digest: str) -> None:
        if nodule.status.is_ok:
            patch, features = cut_patch(nodule, volume, self.patch), measure(nodule, volume)
            write_patch(self.file(nodule, image_digest), patch, features)


def with_patches(
    nodules: pd.DataFrame, patch: FixedPatch | ScaledPatch, cache_dir: Path
) -> pd.DataFrame:
    """`nodules` with a `patch_file` column, cutting whichever patches are not yet cached."""
    cache, problems = PatchCache(patch, cache_dir), Problems()
    rows = nodules[["image_digest", "diameter_mm", *CENTRE_COLUMNS]].to_dict("records")
    files = [cache.file(Nodule.of(row), row["image_digest"]) for row in rows]

    def cut(scan: Scan, its_rows: list[Row]) -> None:
        found = [Nodule.of(row) for row in its_rows]
        volumes = read_volumes(scan, slices_within(cache.reach_mm, found, scan))
        for row, nodule, volume in zip(its_rows, found, volumes, strict=True):
            cache.keep(nodule, volume, row["image_digest"])

    with exclusive(cache.folder):
        missing = nodules.loc[[not is_whole(file) for file in files]]
        visit_scans(missing, cut, problems, "Cutting patches")
    problems.raise_if_any()
    return nodules.assign(patch_file=[*map(str, files)])


def patch_reach_mm(nodule: Nodule, patch: FixedPatch | ScaledPatch) -> Array:
    grid = sampling_grid(patch, nodule.diameter_mm)
    reach_mm = np.multiply(grid.stored, grid.spacing_mm)[::-1] / 2 + patch.recentre_mm
    shells_mm = shell_reach_mm(nodule.diameter_mm) + patch.recentre_mm
    return reach_mm.clip(max(shells_mm, search_reach_mm(nodule.diameter_mm, patch.recentre_mm)))
