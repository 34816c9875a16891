"""Scoring new nodules, as many as can be read, with a picture of each."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import torch

from nodule_pl.cohort.nodules import locate_nodules
from nodule_pl.cohort.problems import Problems
from nodule_pl.cohort.volumes import Row, Volume, visit_nodules
from nodule_pl.image.attention import attention_maps
from nodule_pl.image.model import ImageModel
from nodule_pl.image.patch_cache import patch_reach_mm, save_patch
from nodule_pl.image.views import PIXELS, three_views, view_reach_mm
from nodule_pl.study.report.pictures import picture, with_heat


def predict(
    model: ImageModel,
    nodules: pd.DataFrame,
    problems: Problems,
    *,
    device: torch.device,
    pictured: int,
) -> tuple[pd.DataFrame, list[dict[str, Any]]]:
    """Scores for the rows of `read_nodules` that have no problem, and cards for the first few."""
    patch = model.settings.patch
    nodules = locate_nodules(nodules, problems).dropna(subset="slice_spacing_mm")
    wanted, views = {*nodules.index[:pictured]}, {}

    def cut(row: Row, volume: Volume) -> None:
        save_patch(row, volume, patch)
        if row["index"] in wanted:
            views[row["index"]] = three_views(row, volume)

    with TemporaryDirectory() as scratch:
        files = [str(Path(scratch, f"{number}.npy")) for number in range(len(nodules))]
        nodules = nodules.assign(patch_file=files)
        visit_nodules(
            nodules,
            lambda row: np.maximum(patch_reach_mm(row, patch), view_reach_mm(row)),
            cut,
            problems,
            "Cutting patches",
        )
        nodules = nodules.loc[[Path(file).exists() for file in files]]
        scores = model.score(nodules, device)
        shown = nodules[nodules.index.isin(views)]
        cards = [
            {
                "name": name,
                "picture": picture(_beside(views[name], heat)),
                "scores": scores.loc[name].dropna().to_dict(),
            }
            for name, heat in zip(shown.index, attention_maps(model, shown), strict=True)
        ]
    return scores, cards


def _beside(views: Any, heat: Any) -> Any:
    return np.hstack([np.dstack([views] * 3), with_heat(views[:, :PIXELS], heat)])
