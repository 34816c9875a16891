"""Cutting each nodule's patch once, and keeping it on disk."""

from pathlib import Path

import numpy as np
import pandas as pd
from monai.transforms import Compose

from nodule_pl import __version__
from nodule_pl.cohort.nodules import CENTRE_COLUMNS
from nodule_pl.cohort.problems import Problems
from nodule_pl.cohort.volumes import read_volume
from nodule_pl.errors import InputError
from nodule_pl.image.settings import FixedPatch, ScaledPatch
from nodule_pl.image.transforms.sample_patch import SamplePatch
from nodule_pl.parallel import map_in_threads
from nodule_pl.storage import atomic, digest, exclusive


def with_patches(
    nodules: pd.DataFrame, patch: FixedPatch | ScaledPatch, cache_dir: Path
) -> pd.DataFrame:
    """`nodules` with a `patch_file` column, cutting whichever patches are not yet cached.

    A file is named by the image's content, the nodule's place and size, and the settings, so a
    change to any of them never finds a stale patch.
    """
    folder = cache_dir / "patches" / digest(__version__, patch.model_dump())[:12]
    sources = nodules[["image_digest", "diameter_mm", *CENTRE_COLUMNS]].itertuples(index=False)
    nodules = nodules.assign(
        patch_file=[str(folder / f"{digest(*row)[:32]}.npy") for row in sources]
    )
    cut = Compose([SamplePatch(patch)])
    problems = Problems()

    def cut_scan(rows: pd.DataFrame) -> None:
        try:
            volume = read_volume(Path(rows["image"].iloc[0]))
        except InputError as error:
            problems.add(Path(rows["table_path"].iloc[0]), rows["table_row"], str(error))
            return
        for row in rows.to_dict("records"):
            centre_lps_mm = np.array([row[name] for name in CENTRE_COLUMNS])
            hu = cut({**row, "volume": volume, "centre_lps_mm": centre_lps_mm})
            with atomic(Path(row["patch_file"])) as draft, draft.open("wb") as stream:
                np.save(stream, hu)

    with exclusive(folder):
        missing = nodules.loc[[not Path(file).exists() for file in nodules["patch_file"]]]
        map_in_threads(cut_scan, [rows for _, rows in missing.groupby("image")], "Cutting patches")
    problems.raise_if_any()
    return nodules
