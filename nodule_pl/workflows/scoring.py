"""From nodules in an open scan to their scores and pictures.

A scan is read once, in any thread or process, for the `Pixels` of its nodules. Those of many scans
are then scored in batches. They are patients' pixels, so they are never written to disk.
"""

from collections.abc import Container
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from nodule_pl.detection.inspection import inspect
from nodule_pl.detection.nodule import MEASURED, Nodule, Status, StatusCode
from nodule_pl.image.attention import attention_maps
from nodule_pl.image.calibration import calls
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.image.patch_cache import patch_reach_mm
from nodule_pl.image.recentring import recentred
from nodule_pl.image.settings import FixedPatch, ScaledPatch
from nodule_pl.image.transforms.sample_patch import Patch, cut_patch
from nodule_pl.image.views import PIXELS, three_views, view_reach_mm
from nodule_pl.pages.pictures import picture, with_heat
from nodule_pl.scans.geometry import Array, box_corners
from nodule_pl.scans.volumes import Scan, Volume

# A scan that ends within this many diameters of the centre lacks much of the nodule.
CUT_OFF_DIAMETERS = 0.15
CUT_OFF = Status(StatusCode.CUT_OFF, "the scan ends near the middle of the nodule")


@dataclass(frozen=True)
class Pixels:
    """A nodule that is not shown has no `patches`, and one that is not pictured has no `views`."""

    patches: dict[FixedPatch | ScaledPatch, Patch]
    views: NDArray[np.uint8] | None


@dataclass(frozen=True)
class Cutter:
    patches: list[FixedPatch | ScaledPatch]
    in_lung: bool

    def cut(
        self,
        scan: Scan,
        nodules: list[Nodule],
        pictured: Container[str],
        confirmed: Container[str] = (),
    ) -> dict[Nodule, Pixels]:
        """For each nodule as inspected. A person has seen those whose names are `confirmed`."""
        found = {}
        for nodule, volume in inspect(scan, nodules, self._reach_mm, in_lung=self.in_lung):
            status, patches = nodule.status, {}
            if status.is_ok or nodule.name in confirmed:
                status = CUT_OFF if _is_cut_off(nodule, volume) else Status()
                patches = {patch: cut_patch(nodule, volume, patch) for patch in self.patches}
            views = self._views(nodule, volume) if nodule.name in pictured else None
            found[replace(nodule, status=status)] = Pixels(patches, views)
        return found

    def _reach_mm(self, nodule: Nodule) -> Array:
        reaches = [patch_reach_mm(nodule, patch) for patch in self.patches]
        view_mm = view_reach_mm(nodule) + self.patches[0].recentre_mm
        return np.asarray(np.max([view_mm, *reaches], axis=0))

    def _views(self, nodule: Nodule, volume: Volume) -> NDArray[np.uint8]:
        within_mm = self.patches[0].recentre_mm
        centre = recentred(volume, nodule.centre_lps_mm, nodule.diameter_mm, within_mm)
        return three_views(replace(nodule, centre_lps_mm=centre), volume)


def scored(model: Ensemble, pixels: dict[Nodule, Pixels], device: torch.device) -> list[Nodule]:
    """Every nodule, with scores and calls if it has patches."""
    scores = model.score({patch: _rows(pixels, patch) for patch in model.patches}, device)
    called, nodules = calls(scores, model.thresholds), []
    for nodule in pixels:
        if nodule.name in scores.index:
            novelty = nodule.status.is_ok and model.novelty(nodule.measurements)
            nodule = replace(
                nodule,
                scores=scores.loc[nodule.name].dropna().to_dict(),
                calls=called.loc[nodule.name].dropna().astype(bool).to_dict(),
                status=Status(StatusCode.FAR_FROM_TRAINING, novelty) if novelty else nodule.status,
            )
        nodules.append(nodule)
    return nodules


def pictures(model: Ensemble, pixels: dict[Nodule, Pixels]) -> dict[str, str]:
    """By name, for those with views. Beside a scored one's is where the first model looked."""
    views = {nodule.name: own.views for nodule, own in pixels.items() if own.views is not None}
    rows = _rows(pixels, model.patches[0])
    rows = rows[rows.index.isin([*views])]
    for name, heat in zip(rows.index, attention_maps(model.models[0], rows), strict=True):
        grey = views[name]
        views[name] = np.hstack([np.dstack([grey] * 3), with_heat(grey[:, :PIXELS], heat)])
    return {name: picture(view) for name, view in views.items()}


def _rows(pixels: dict[Nodule, Pixels], patch: FixedPatch | ScaledPatch) -> pd.DataFrame:
    """As a model takes them."""
    rows = {
        nodule.name: nodule.measurements | {"patch_hu": own.patches[patch]}
        for nodule, own in pixels.items()
        if own.patches
    }
    return pd.DataFrame([*rows.values()], [*rows], [*MEASURED, "patch_hu"])


def _is_cut_off(nodule: Nodule, volume: Volume) -> bool:
    reach_mm = np.full(3, CUT_OFF_DIAMETERS * nodule.diameter_mm)
    return not volume.geometry.holds(box_corners(nodule.centre_lps_mm, reach_mm))
