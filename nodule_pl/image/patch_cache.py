"""Cutting each nodule's patch once, and keeping it on disk."""

import io
import zlib
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl import REVISION
from nodule_pl.image.grid import sampling_grid
from nodule_pl.image.recentring import search_reach_mm
from nodule_pl.image.settings import FixedPatch, ScaledPatch
from nodule_pl.image.shells import shell_reach_mm
from nodule_pl.image.transforms.sample_patch import Patch, SamplePatch
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.nodule import CENTRE_COLUMNS, Nodule
from nodule_pl.scans.volumes import Volume, visit_nodules
from nodule_pl.storage import digest, exclusive, write_bytes
from nodule_pl.tables.problems import Problems


def with_patches(
    nodules: pd.DataFrame, patch: FixedPatch | ScaledPatch, cache_dir: Path
) -> pd.DataFrame:
    """`nodules` with a `patch_file` column, cutting whichever patches are not yet cached.

    A file is named by the image's content, the nodule's place and size, and the settings, so a
    change to any of them never finds a stale patch.
    """
    folder = cache_dir / "patches" / digest(REVISION, patch.model_dump())[:12]
    nodules = nodules.assign(
        patch_file=[str(folder / f"{key}.npy") for key in source_digests(nodules)]
    )
    problems = Problems()
    with exclusive(folder):
        missing = nodules.loc[[not _is_whole(Path(file)) for file in nodules["patch_file"]]]

        def save(nodule: Nodule, volume: Volume) -> None:
            _save(Path(nodules.at[nodule.key, "patch_file"]), cut_patch(nodule, volume, patch))

        reach_mm = partial(patch_reach_mm, patch=patch)
        visit_nodules(missing, reach_mm, save, problems, "Cutting patches")
    problems.raise_if_any()
    return nodules


def source_digests(nodules: pd.DataFrame) -> pd.Series:
    """For each nodule, a name that changes with its image, its place or its size."""
    sources = nodules[["image_digest", "diameter_mm", *CENTRE_COLUMNS]].itertuples(index=False)
    return pd.Series([digest(*row)[:32] for row in sources], nodules.index)


def patch_reach_mm(nodule: Nodule, patch: FixedPatch | ScaledPatch) -> Array:
    grid = sampling_grid(patch, nodule.diameter_mm)
    reach_mm = np.multiply(grid.stored, grid.spacing_mm)[::-1] / 2 + patch.recentre_mm
    shells_mm = shell_reach_mm(nodule.diameter_mm) + patch.recentre_mm
    return reach_mm.clip(max(shells_mm, search_reach_mm(nodule.diameter_mm, patch.recentre_mm)))


def cut_patch(nodule: Nodule, volume: Volume, patch: FixedPatch | ScaledPatch) -> Patch:
    return SamplePatch(patch)({**vars(nodule), "volume": volume})


def _save(file: Path, patch: Patch) -> None:
    """One array after the other, with a checksum at the end, which NumPy ignores."""
    np.save(saved := io.BytesIO(), patch.hu)
    np.save(saved, patch.shells)
    write_bytes(file, saved.getvalue() + _checksum(saved.getvalue()))


def _is_whole(file: Path) -> bool:
    saved = file.read_bytes() if file.exists() else b""
    return len(saved) > 4 and saved[-4:] == _checksum(saved[:-4])


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
