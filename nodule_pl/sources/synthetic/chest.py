"""A whole synthetic chest, with nodules in the lobes that their reports name."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from nodule_pl.scans.geometry import Array
from nodule_pl.sources.synthetic.findings import Nodule
from nodule_pl.sources.synthetic.phantom import AIR_HU, LUNG_HU, TISSUE_HU, paint_nodule

PIXEL_MM, SLICE_MM, SIZE = 1.5, 2.0, (176, 128, 100)
# Each lung is an ellipsoid of these radii, this far from the midline.
LUNG_RADII_MM, LUNG_OFFSET_MM = np.array([48, 68, 90]), 62
# Each lobe's middle within its lung, in radii: outward, backward and upward.
LOBES = {
    "上葉": (0, -0.05, 0.5),
    "中葉": (0, -0.52, -0.2),
    "舌区": (0, -0.52, -0.15),
    "下葉": (0, 0.4, -0.38),
}
VESSELS = 40
# Between two nodules of one upper lobe.
APART_MM = np.array([0, 30, 30])


@dataclass(frozen=True)
class Chest:
    """`hu` is indexed (slice, row, column), from the feet."""

    hu: NDArray[np.int16]
    first_lps_mm: Array
    centres_lps_mm: list[Array]


def render_chest(nodules: list[Nodule], random: Generator) -> Chest:
    spacing_mm = np.array([PIXEL_MM, PIXEL_MM, SLICE_MM])
    first_mm = -(np.array(SIZE) - 1) / 2 * spacing_mm
    x, y, z = (
        first + step * np.arange(count, dtype=np.float32)
        for first, step, count in zip(first_mm, spacing_mm, SIZE, strict=True)
    )
    y, z = y[:, None], z[:, None, None]
    hu = np.full(SIZE[::-1], AIR_HU, np.float32)
    hu[:, (x / 128) ** 4 + (y / 88) ** 4 < 1] = TISSUE_HU
    hu[:, x**2 + (y - 55) ** 2 < 15**2] = 350  # The spine.
    wide, deep, tall = LUNG_RADII_MM
    lungs = ((np.abs(x) - LUNG_OFFSET_MM) / wide) ** 2 + (y / deep) ** 2 + (z / tall) ** 2 < 1
    hu[lungs] = LUNG_HU
    hu += lungs * _vessels(first_mm, spacing_mm, random)
    centres = [_centre(nodule, random) for nodule in nodules]
    if len(nodules) == 2 and nodules[0].place == nodules[1].place:
        centres = [centres[0] + APART_MM / 2, centres[0] - APART_MM / 2]
    for nodule, centre in zip(nodules, centres, strict=True):
        low, high = (
            np.round((centre + way * nodule.diameter_mm - first_mm) / spacing_mm).astype(int)
            for way in (-1, 1)
        )
        box = tuple(map(slice, low[::-1], high[::-1]))
        paint_nodule(hu[box], nodule, first_mm + low * spacing_mm - centre, spacing_mm, random)
    hu = gaussian_filter(hu, 0.4) + 15 * random.standard_normal(hu.shape, dtype=np.float32)
    offset_mm = np.round(random.uniform(-20, 20, 3) - [0, 0, 150])
    return Chest(
        hu.clip(-1024).round().astype(np.int16),
        first_mm + offset_mm,
        [centre + offset_mm for centre in centres],
    )


def _centre(nodule: Nodule, random: Generator) -> Array:
    within = (np.array(LOBES[nodule.place.lobe]) + random.uniform(-0.08, 0.08, 3)) * LUNG_RADII_MM
    within[0] = (within[0] + LUNG_OFFSET_MM) * (1 if nodule.place.side == "左" else -1)
    return np.asarray(within)


def _vessels(first_mm: Array, spacing_mm: Array, random: Generator) -> NDArray[np.float32]:
    """Lines that fan out from each hilum, and fade."""
    added, along = np.zeros(SIZE[::-1], np.float32), np.linspace(0.15, 1, 120)
    for side in (-1, 1) * VESSELS:
        hilum, way = np.array([side * 15, 0, 0]), random.normal(size=3)
        end = [side * LUNG_OFFSET_MM, 0, 0] + 0.9 * LUNG_RADII_MM * way / np.linalg.norm(way)
        index = np.round((hilum + along[:, None] * (end - hilum) - first_mm) / spacing_mm).astype(
            int
        )
        added[tuple(index.T[::-1])] = 1500 * (1.1 - along)
    return np.asarray(gaussian_filter(added, 0.6))
