"""The centre and diameter of each connected region of a mask."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial.distance import pdist

from nodule_pl.errors import InputError
from nodule_pl.interchange.marks.mark import Place
from nodule_pl.scans.geometry import Array, Geometry, box_centre

MAX_REGIONS = 200
TOUCHING = np.ones((3, 3, 3))


def region_places(mask: NDArray[np.bool_], geometry: Geometry, path: Path) -> list[Place]:
    """The largest comes first. `mask` is indexed (slice, row, column)."""
    boxes = ndimage.find_objects(mask.view(np.uint8))
    if not boxes:
        return []
    regions, count = ndimage.label(mask[boxes[0]], TOUCHING)
    if count > MAX_REGIONS:
        raise InputError(f"the mask {path} has {count:,} separate regions. Mark only the nodules.")
    measured = []
    for number, box in enumerate(ndimage.find_objects(regions), start=1):
        region = regions[box] == number
        corner = [outer.start + inner.start for outer, inner in zip(boxes[0], box, strict=True)]
        surface = np.argwhere(region & ~ndimage.binary_erosion(region)) + corner
        measured.append((region.sum(), _measure(surface[:, ::-1].astype(float), geometry)))
    return [place for _, place in sorted(measured, key=lambda pair: -pair[0])]


def _measure(surface: Array, geometry: Geometry) -> Place:
    points = geometry.to_lps_mm(surface)
    steps = np.column_stack([geometry.plane_steps_lps_mm, geometry.lone_step_lps_mm])
    axial_axis = int(np.argmax(np.abs(steps[2]) / np.linalg.norm(steps, axis=0)))
    layers = surface[:, axial_axis]
    longest_mm = max(pdist(points[layers == layer]).max(initial=0) for layer in np.unique(layers))
    # From the first voxel's outer edge to the last one's.
    pixel_mm = np.delete(np.linalg.norm(steps, axis=0), axial_axis).min()
    return box_centre(points), float(longest_mm + pixel_mm)
