"""How well a candidate fits what a report says of a lesion.

Each fit is a likelihood ratio: how much likelier the report's words are if it means this
candidate, than if it means any nodule. None is 0, since reports and our own measures can be wrong.
"""

from dataclasses import dataclass, field
from math import exp, hypot, log, pi, sqrt
from statistics import fmean

import numpy as np

from nodule_pl.detection.lungs import lobe_probabilities
from nodule_pl.detection.nodule import Nodule
from nodule_pl.places import Place
from nodule_pl.scans.series import Plane

# A stated size is off from ours by about this share and this many millimetres.
SIZE_ERROR_SHARE, SIZE_ERROR_MM = 0.2, 1.2
# Reported lesions are about this large, give or take a factor of e to this power.
USUAL_MM, USUAL_SPREAD, RAREST_SIZE = 10, 0.7, 0.15
LUNG_HEIGHT_MM = 240
# How often each clue is plainly wrong.
WRONG_SIZE, WRONG_SIDE, WRONG_LOBE, WRONG_IMAGE, WRONG_OPACITY = 0.05, 0.005, 0.04, 0.04, 0.2
# The share of nodules in a usual lobe of a side, and of a usual opacity.
LOBE_SHARE, OPACITY_SHARE = 0.42, 0.55
# Each segment's middle: how far outward, backward and downward in the lung.
SEGMENTS = {
    1: (0.40, 0.60, 0.10),
    2: (0.60, 0.72, 0.27),
    3: (0.55, 0.30, 0.33),
    4: (0.72, 0.35, 0.57),
    5: (0.45, 0.15, 0.65),
    6: (0.45, 0.87, 0.42),
    7: (0.28, 0.60, 0.72),
    8: (0.75, 0.52, 0.75),
    9: (0.75, 0.76, 0.76),
    10: (0.40, 0.88, 0.80),
}
SEGMENT_RADIUS = 0.25


@dataclass(frozen=True)
class Clues:
    """`planes` are the images that its number may mean: several, where no series is named."""

    place: Place = field(default_factory=Place)
    size_mm: float | None = None
    opacity: str | None = None
    planes: tuple[Plane, ...] = ()

    def fit(self, candidate: Nodule) -> float:
        fit = self._size_fit(candidate.diameter_mm) * self._place_fit(candidate.position)
        if self.opacity:
            fit *= _allowing(WRONG_OPACITY, candidate.opacity[self.opacity] / OPACITY_SHARE)
        if self.planes:
            fit *= _allowing(
                WRONG_IMAGE, fmean(_plane_fit(plane, candidate) for plane in self.planes)
            )
        return fit

    def _size_fit(self, diameter_mm: float) -> float:
        if not self.size_mm:
            return sqrt(diameter_mm / USUAL_MM)  # Of several, a report means the larger.
        spread, error = _size_spread(self.size_mm), log(diameter_mm / self.size_mm)
        density = (1 - WRONG_SIZE) * _normal(error, spread) + WRONG_SIZE * _normal(
            error, 2.5 * spread
        )
        return density / max(_normal(log(self.size_mm / USUAL_MM), USUAL_SPREAD), RAREST_SIZE)

    def _place_fit(self, position: dict[str, float]) -> float:
        side, fit = "left" if position["left"] > 0.5 else "right", 1.0
        if self.place.side:
            on_side = position["left"] if self.place.side == "left" else 1 - position["left"]
            fit *= _allowing(WRONG_SIDE, 2 * on_side)
        if self.place.lobe:
            lobes = lobe_probabilities(
                self.place.side or side, position["backward"], position["downward"]
            )
            fit *= _allowing(WRONG_LOBE, lobes[self.place.lobe] / LOBE_SHARE)
        if self.place.segment:
            where = [position[name] for name in ("outward", "backward", "downward")]
            away = np.linalg.norm(np.subtract(where, SEGMENTS[self.place.segment])) / SEGMENT_RADIUS
            fit *= 0.3 + 1.5 * exp(-(away**2) / 2)
        return fit


def size_error(stated_mm: float, measured_mm: float) -> float:
    """In standard deviations of the usual difference between a report and a measurement."""
    return abs(log(measured_mm / stated_mm)) / _size_spread(stated_mm)


def _size_spread(stated_mm: float) -> float:
    return hypot(SIZE_ERROR_SHARE, SIZE_ERROR_MM / stated_mm)


def _plane_fit(plane: Plane, candidate: Nodule) -> float:
    spread_mm = hypot(1.2, 0.2 * candidate.diameter_mm, plane.thickness_mm / 2)
    off_mm = np.dot(plane.normal, candidate.centre_lps_mm) - plane.depth_mm
    return LUNG_HEIGHT_MM * _normal(off_mm, spread_mm)


def _allowing(wrong: float, fit: float) -> float:
    return float(wrong + (1 - wrong) * fit)


def _normal(error: float, spread: float) -> float:
    return exp(-((error / spread) ** 2) / 2) / (spread * sqrt(2 * pi))
