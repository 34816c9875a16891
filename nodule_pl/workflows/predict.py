"""Scoring new nodules, as many as can be read and seen, with a picture of each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import torch

from nodule_pl.cohort.inspection import MEASURED
from nodule_pl.cohort.survey import readable
from nodule_pl.cohort.units import centimetres_fault
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.detection.presence import SHOWN
from nodule_pl.image.attention import attention_maps
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.image.views import PIXELS
from nodule_pl.pages.pictures import picture, with_heat
from nodule_pl.scans.volumes import Row, Scan, visit_scans
from nodule_pl.tables.problems import Problems
from nodule_pl.workflows.cutting import Cut, Cutter

# Patches are patients' pixels, so they stay in memory: about this many nodules' at a time.
CHUNK = 512
CUT_OFF = "cut off: the scan ends near the middle of the nodule"
POSITION_DECIMALS = 6


@dataclass(frozen=True)
class Prediction:
    """`scores`, `places` and `status` cover every row, and `cuts` those that lie in their scans.

    A card shows what the first model saw of one nodule. The cuts no longer hold any pixels.
    """

    scores: pd.DataFrame
    places: pd.DataFrame
    status: pd.Series
    cuts: dict[str, Cut]
    pictures: dict[str, str]

    def as_table(self) -> pd.DataFrame:
        return self.scores.join(self.places).assign(status=self.status).reset_index()

    @property
    def scored(self) -> pd.Series:
        return self.scores.notna().any(axis=1)

    @property
    def cards(self) -> list[dict[str, Any]]:
        return [
            {
                "name": name,
                "picture": self.pictures[name],
                "scores": self.scores.loc[name].dropna().to_dict(),
                "place": self.places.loc[name].to_dict(),
                "status": self.status[name],
            }
            for name in self.scores.index
            if name in self.pictures
        ]

    def of_rows(self, names: pd.Index) -> "Prediction":
        scores, places = self.scores.reindex(names), self.places.reindex(names)
        return replace(self, scores=scores, places=places, status=self.status.reindex(names))


def predict(
    ensemble: Ensemble,
    nodules: pd.DataFrame,
    problems: Problems,
    *,
    device: torch.device,
    pictured: int,
    exporting: bool = False,
) -> Prediction:
    """For the rows of `read_nodules`. Each that gets no scores is among the `problems`."""
    # The marks of one file share a row of the user's table, so faults are first kept by place.
    rows, own_problems = nodules.assign(table_row=range(len(nodules))), Problems()
    cutter = Cutter(ensemble.patches, ensemble.label_set.in_lung, exporting)
    chunks = _cut(cutter, readable(rows), {*nodules.index[:pictured]}, own_problems)
    found = score_cuts(ensemble, chunks, device).of_rows(nodules.index)

    seen = _as_table(found.cuts)
    faults = seen.loc[seen["seen_status"] != SHOWN, "seen_status"].to_dict()
    if fault := centimetres_fault(seen):
        faults = dict.fromkeys(seen.index, fault)
        found = replace(found, scores=found.scores * np.nan, pictures={})
    faults |= {nodules.index[place]: fault for place, fault in own_problems.by_row().items()}
    shares_a_row = nodules["table_row"].duplicated(keep=False)
    for name, fault in faults.items():
        problems.add_for(nodules.loc[name], f"{name}: {fault}" if shares_a_row[name] else fault)
    return replace(found, status=pd.Series(found.status.to_dict() | faults))


def score_cuts(
    ensemble: Ensemble, chunks: Iterable[dict[str, Cut]], device: torch.device
) -> Prediction:
    """Of the nodules that were cut, in that order."""
    scores, pictures, cuts = [], dict[str, str](), dict[str, Cut]()
    for chunk in chunks:
        its_scores, its_pictures = _score(ensemble, chunk, device)
        scores.append(its_scores)
        pictures |= its_pictures
        cuts |= {name: replace(cut, patches={}, views=None) for name, cut in chunk.items()}
    seen = _as_table(cuts)
    table = pd.concat(scores) if scores else pd.DataFrame(columns=ensemble.label_set.class_names)
    return Prediction(
        table.reindex(seen.index).astype(float),
        seen[[*CENTRE_COLUMNS, "diameter_mm"]].astype(float).round(POSITION_DECIMALS),
        pd.Series([_status(ensemble, cut) for cut in cuts.values()], seen.index, str),
        cuts,
        pictures,
    )


def _cut(
    cutter: Cutter, rows: pd.DataFrame, pictured: set[str], problems: Problems
) -> Iterator[dict[str, Cut]]:
    found: dict[str, Cut] = {}

    def visit(scan: Scan, its_rows: list[Row]) -> None:
        # Measuring and outlining each go over the slices again.
        if cutter.exporting or any(np.isnan(row["diameter_mm"]) for row in its_rows):
            scan = scan.remembering()
        found.update(cutter.cut(scan, its_rows, problems, pictured))

    by_scan = rows.sort_values(["image", "series"], kind="stable")
    for start in range(0, len(by_scan), CHUNK):
        chunk = by_scan[start : start + CHUNK]
        visit_scans(chunk, visit, problems, "Cutting patches")
        yield {name: found.pop(name) for name in chunk.index if name in found}


def _as_table(cuts: dict[str, Cut]) -> pd.DataFrame:
    names = pd.Index([*cuts], dtype=str, name="nodule_id")
    return pd.DataFrame([cut.seen for cut in cuts.values()], names, [*MEASURED, "seen_status"])


def _status(ensemble: Ensemble, cut: Cut) -> str:
    if cut.seen["seen_status"] != SHOWN:
        return str(cut.seen["seen_status"])
    return CUT_OFF if cut.is_cut_off else ensemble.novelty(cut.seen) or SHOWN


def _score(
    ensemble: Ensemble, cuts: dict[str, Cut], device: torch.device
) -> tuple[pd.DataFrame, dict[str, str]]:
    shown = {name: cut for name, cut in cuts.items() if cut.patches}
    tables = {
        patch: _as_table(shown)[MEASURED].assign(
            patch_hu=pd.Series({name: cut.patches[patch] for name, cut in shown.items()})
        )
        for patch in ensemble.patches
    }
    scores = ensemble.score(tables, device)
    views = {name: cut.views for name, cut in cuts.items() if cut.views is not None}
    traced = tables[ensemble.patches[0]].loc[[name for name in shown if name in views]]
    heats = dict(zip(traced.index, attention_maps(ensemble.models[0], traced), strict=True))
    return scores, {
        name: picture(_beside(pixels, heats[name]) if name in heats else pixels)
        for name, pixels in views.items()
    }


def _beside(views: Any, heat: Any) -> Any:
    return np.hstack([np.dstack([views] * 3), with_heat(views[:, :PIXELS], heat)])
