"""Scoring new nodules, as many as can be read, with a picture of each."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import torch

from nodule_pl.cohort.geometry import Array
from nodule_pl.cohort.nodules import locate_nodules
from nodule_pl.cohort.problems import Problems
from nodule_pl.cohort.volumes import CENTRE_COLUMNS, Row, Volume, centre_of, visit_nodules
from nodule_pl.image.attention import attention_maps
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.image.patch_cache import patch_reach_mm, save_patch
from nodule_pl.image.recentring import recentred
from nodule_pl.image.views import PIXELS, three_views, view_reach_mm
from nodule_pl.study.report.pictures import picture, with_heat


def predict(
    ensemble: Ensemble,
    nodules: pd.DataFrame,
    problems: Problems,
    *,
    device: torch.device,
    pictured: int,
) -> tuple[pd.DataFrame, list[dict[str, Any]]]:
    """Scores for the rows of `read_nodules` that have no problem, and cards for the first few.

    The cards show what the first model saw, and where it looked.
    """
    patches = ensemble.patches
    nodules = locate_nodules(nodules, problems).dropna(subset="slice_spacing_mm")
    wanted, views = {*nodules.index[:pictured]}, {}

    def reach_mm(row: Row) -> Array:
        shown = view_reach_mm(row) + patches[0].recentre_mm
        return np.asarray(np.max([shown, *(patch_reach_mm(row, each) for each in patches)], axis=0))

    def cut(row: Row, volume: Volume) -> None:
        for number, patch in enumerate(patches):
            save_patch(row | {"patch_file": f"{row['patch_file']}-{number}"}, volume, patch)
        if row["index"] in wanted:
            centre = recentred(volume, centre_of(row), row["diameter_mm"], patches[0].recentre_mm)
            moved = row | dict(zip(CENTRE_COLUMNS, centre, strict=True))
            views[row["index"]] = three_views(moved, volume)

    with TemporaryDirectory() as scratch:
        stems = [str(Path(scratch, str(number))) for number in range(len(nodules))]
        nodules = nodules.assign(patch_file=stems)
        visit_nodules(nodules, reach_mm, cut, problems, "Cutting patches")
        nodules = nodules.loc[[Path(f"{stem}-{len(patches) - 1}").exists() for stem in stems]]
        tables = {
            patch: nodules.assign(patch_file=[f"{stem}-{number}" for stem in nodules["patch_file"]])
            for number, patch in enumerate(patches)
        }
        scores = ensemble.score(tables, device)
        shown = tables[patches[0]][nodules.index.isin(views)]
        heats = attention_maps(ensemble.models[0], shown)
        cards = [
            {
                "name": name,
                "picture": picture(_beside(views[name], heat)),
                "scores": scores.loc[name].dropna().to_dict(),
            }
            for name, heat in zip(shown.index, heats, strict=True)
        ]
    return scores, cards


def _beside(views: Any, heat: Any) -> Any:
    return np.hstack([np.dstack([views] * 3), with_heat(views[:, :PIXELS], heat)])
