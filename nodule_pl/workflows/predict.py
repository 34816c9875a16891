"""Scoring new nodules, as many as can be read and seen, with a picture of each."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import torch

from nodule_pl.cohort.survey import MEASURED, Sighting, examine, readable
from nodule_pl.cohort.units import centimetres_fault
from nodule_pl.image.attention import attention_maps
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.image.patch_cache import cut_patch, patch_reach_mm
from nodule_pl.image.recentring import recentred
from nodule_pl.image.views import PIXELS, three_views, view_reach_mm
from nodule_pl.pages.pictures import picture, with_heat
from nodule_pl.scans.geometry import Array, box_corners
from nodule_pl.scans.nodule import Nodule
from nodule_pl.scans.presence import SHOWN
from nodule_pl.scans.volumes import Row, Scan, Volume, visit_scans
from nodule_pl.tables.problems import Problems

# Patches are patients' pixels, so they stay in memory: about this many nodules' at a time.
CHUNK = 512
# A scan that ends within this many diameters of the centre lacks much of the nodule.
CUT_OFF_DIAMETERS = 0.15
CUT_OFF = "cut off: the scan ends near the middle of the nodule"


@dataclass
class Prediction:
    """`scores` and `status` cover every row. A card shows what the first model saw of one."""

    scores: pd.DataFrame
    status: pd.Series
    cards: list[dict[str, Any]] = field(default_factory=list)

    def as_table(self) -> pd.DataFrame:
        return self.scores.assign(status=self.status).reset_index()

    @property
    def scored(self) -> pd.Series:
        return self.scores.notna().any(axis=1)


def predict(
    ensemble: Ensemble,
    nodules: pd.DataFrame,
    problems: Problems,
    *,
    device: torch.device,
    pictured: int,
) -> Prediction:
    """For the rows of `read_nodules`. Each that gets no scores is among the `problems`."""
    wanted, rows = {*nodules.index[:pictured]}, readable(nodules)
    scores, seen = pd.DataFrame(np.nan, nodules.index, ensemble.label_set.class_names), []
    cards: dict[str, dict[str, Any]] = {}
    by_scan = rows.sort_values(["image", "series"], kind="stable")
    for start in range(0, len(by_scan), CHUNK):
        chunk = _cut(ensemble, by_scan[start : start + CHUNK], wanted, problems)
        found, its_cards = _score(ensemble, chunk, device)
        scores.loc[found.index] = found
        cards |= its_cards
        seen.append(chunk.drop(columns=["patches", "views"]))

    examined = pd.concat(seen) if seen else pd.DataFrame(columns=[*MEASURED, "seen_status"])
    if fault := centimetres_fault(examined):
        examined["seen_status"], scores[:], cards = fault, np.nan, {}
    for name, status in examined.loc[examined["seen_status"] != SHOWN, "seen_status"].items():
        problems.add_for(nodules.loc[name], status)
    faults = problems.by_row()
    status = pd.Series(
        {
            name: faults.get(row) or examined.at[name, "caution"] or SHOWN
            for name, row in nodules["table_row"].items()
        }
    )
    in_order = [cards[name] | {"status": status[name]} for name in nodules.index if name in cards]
    return Prediction(scores, status, in_order)


def _cut(
    ensemble: Ensemble, nodules: pd.DataFrame, pictured: set[str], problems: Problems
) -> pd.DataFrame:
    """The rows that could be read, with their `patches` and, for those pictured, `views`."""
    patches, found = ensemble.patches, {}

    def reach_mm(nodule: Nodule) -> Array:
        reaches = [patch_reach_mm(nodule, patch) for patch in patches]
        return np.asarray(
            np.max([view_reach_mm(nodule) + patches[0].recentre_mm, *reaches], axis=0)
        )

    def views(nodule: Nodule, volume: Volume) -> Any:
        centre = recentred(volume, nodule.centre_lps_mm, nodule.diameter_mm, patches[0].recentre_mm)
        return three_views(replace(nodule, centre_lps_mm=centre), volume)

    def visit(scan: Scan, rows: list[Row]) -> None:
        for seen in examine(scan, rows, problems, reach_mm, in_lung=ensemble.label_set.in_lung):
            nodule, volume, shown = seen.nodule, seen.volume, seen.status == SHOWN
            found[nodule.key] = seen.as_row() | {
                "patches": {patch: cut_patch(nodule, volume, patch) for patch in patches if shown},
                "caution": _caution(ensemble, seen),
                "views": views(nodule, volume) if nodule.key in pictured else None,
            }

    visit_scans(nodules, visit, problems, "Cutting patches")
    names = [name for name in nodules.index if name in found]
    columns = [*MEASURED, "seen_status", "caution", "patches", "views"]
    return pd.DataFrame([found[name] for name in names], pd.Index(names, dtype=str), columns)


def _caution(ensemble: Ensemble, seen: Sighting) -> str:
    reach_mm = np.full(3, CUT_OFF_DIAMETERS * seen.nodule.diameter_mm)
    whole = seen.volume.geometry.holds(box_corners(seen.nodule.centre_lps_mm, reach_mm))
    return ensemble.novelty(seen.as_row()) if whole else CUT_OFF


def _score(
    ensemble: Ensemble, chunk: pd.DataFrame, device: torch.device
) -> tuple[pd.DataFrame, dict[str, dict[str, Any]]]:
    shown = chunk[chunk["seen_status"] == SHOWN]
    tables = {
        patch: shown[MEASURED].assign(patch_hu=shown["patches"].map(lambda cut, of=patch: cut[of]))
        for patch in ensemble.patches
    }
    scores = ensemble.score(tables, device)
    traced = tables[ensemble.patches[0]][shown["views"].notna()]
    heats = dict(zip(traced.index, attention_maps(ensemble.models[0], traced), strict=True))
    return scores, {
        name: {
            "name": name,
            "picture": picture(_beside(views, heats[name]) if name in heats else views),
            "scores": scores.loc[name].dropna().to_dict() if name in heats else {},
        }
        for name, views in chunk["views"].dropna().items()
    }


def _beside(views: Any, heat: Any) -> Any:
    return np.hstack([np.dstack([views] * 3), with_heat(views[:, :PIXELS], heat)])
