"""Taking from an open scan all that prediction needs of its nodules, so that it is read once."""

from collections.abc import Container
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from nodule_pl.cohort.inspection import Sighting, examine
from nodule_pl.detection.measuring import Tracing, trace
from nodule_pl.detection.nodule import Nodule
from nodule_pl.detection.presence import SHOWN
from nodule_pl.image.patch_cache import cut_patch, patch_reach_mm
from nodule_pl.image.recentring import recentred
from nodule_pl.image.settings import FixedPatch, ScaledPatch
from nodule_pl.image.transforms.sample_patch import Patch
from nodule_pl.image.views import three_views, view_reach_mm
from nodule_pl.interchange.exports.source_series import SourceSeries
from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.exam import title_of
from nodule_pl.scans.geometry import Array, box_corners
from nodule_pl.scans.volumes import Row, Scan
from nodule_pl.tables.problems import Problems

# A scan that ends within this many diameters of the centre lacks much of the nodule.
CUT_OFF_DIAMETERS = 0.15


@dataclass(frozen=True)
class Origin:
    """The scan that a nodule is in. `key` is the same however a table names that scan."""

    key: tuple[str, str]
    title: str
    series: SourceSeries | None


@dataclass(frozen=True)
class Cut:
    """`seen` is as `Sighting.as_row` gives it. A nodule that is not shown has no `patches`."""

    seen: Row
    is_cut_off: bool
    patches: dict[FixedPatch | ScaledPatch, Patch]
    views: NDArray[np.uint8] | None
    origin: Origin | None
    tracing: Tracing | None


@dataclass(frozen=True)
class Cutter:
    """Only if `exporting` does a cut have its `origin` and, in a lung, its `tracing`."""

    patches: list[FixedPatch | ScaledPatch]
    in_lung: bool
    exporting: bool

    def cut(
        self,
        scan: Scan,
        rows: list[Row],
        problems: Problems,
        pictured: Container[str],
        title: str = "",
    ) -> dict[str, Cut]:
        """By `index`, for the rows that lie in the scan."""
        examined = examine(scan, rows, problems, self._reach_mm, in_lung=self.in_lung)
        sightings = {seen.nodule.key: seen for seen in examined}
        shown = {key: seen.nodule for key, seen in sightings.items() if seen.status == SHOWN}
        origin, tracings = _origin(scan, title) if self.exporting else None, {}
        if self.exporting and self.in_lung:
            tracings = dict(zip(shown, trace(scan, [*shown.values()]), strict=True))
        return {
            key: Cut(
                seen.as_row(),
                _is_cut_off(seen),
                self._patches(seen) if key in shown else {},
                self._views(seen) if key in pictured else None,
                origin,
                tracings.get(key),
            )
            for key, seen in sightings.items()
        }

    def _reach_mm(self, nodule: Nodule) -> Array:
        reaches = [patch_reach_mm(nodule, patch) for patch in self.patches]
        view_mm = view_reach_mm(nodule) + self.patches[0].recentre_mm
        return np.asarray(np.max([view_mm, *reaches], axis=0))

    def _patches(self, seen: Sighting) -> dict[FixedPatch | ScaledPatch, Patch]:
        return {patch: cut_patch(seen.nodule, seen.volume, patch) for patch in self.patches}

    def _views(self, seen: Sighting) -> NDArray[np.uint8]:
        nodule, within_mm = seen.nodule, self.patches[0].recentre_mm
        centre = recentred(seen.volume, nodule.centre_lps_mm, nodule.diameter_mm, within_mm)
        return three_views(replace(nodule, centre_lps_mm=centre), seen.volume)


def _is_cut_off(seen: Sighting) -> bool:
    reach_mm = np.full(3, CUT_OFF_DIAMETERS * seen.nodule.diameter_mm)
    return not seen.volume.geometry.holds(box_corners(seen.nodule.centre_lps_mm, reach_mm))


def _origin(scan: Scan, title: str) -> Origin:
    file, title = str(scan.files[0]), title or title_of(scan)
    if isinstance(scan, DicomScan):
        return Origin((file, scan.series), title, SourceSeries.of(scan))
    return Origin((file, ""), title, None)
