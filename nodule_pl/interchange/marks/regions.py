"""The centre and diameter of each connected region of a mask."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial.distance import pdist

from nodule_pl.errors import InputError
from nodule_pl.interchange.marks.mark import Place
from nodule_pl.scans.geometry import Array, Geometry, box_centre, normal_of

MAX_REGIONS = 200
TOUCHING = np.ones((3, 3, 3))
# Empty planes are usually left out, and slices may be uneven. So planes are neighbours unless they
# lie further apart than both this many slices and this many millimetres.
GAP_SLICES, GAP_MM = 1.5, 5.1


def stacked(
    planes: list[tuple[Array, NDArray[np.bool_]]], steps_lps_mm: Array, slice_mm: float
) -> tuple[NDArray[np.bool_], Geometry]:
    """In order along their normal, with an empty plane in each gap. Each comes with its origin."""
    normal = normal_of(steps_lps_mm)
    stack: list[NDArray[np.bool_]] = []
    origins: list[Array] = []
    for origin, plane in sorted(planes, key=lambda placed: placed[0] @ normal):
        if origins and (origin - origins[-1]) @ normal > max(GAP_SLICES * slice_mm, GAP_MM):
            stack.append(np.zeros_like(plane))
            origins.append((origin + origins[-1]) / 2)
        stack.append(plane)
        origins.append(origin)
    rows, columns = stack[0].shape
    geometry = Geometry((columns, rows), steps_lps_mm, np.array(origins), normal * slice_mm)
    return np.stack(stack), geometry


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
        measured.append((region.sum(), _measure(region, corner, geometry)))
    return [place for _, place in sorted(measured, key=lambda pair: -pair[0])]


def _measure(region: NDArray[np.bool_], corner: list[int], geometry: Geometry) -> Place:
    axial_axis = geometry.axial_axis
    within_layer = np.expand_dims(ndimage.generate_binary_structure(2, 1), 2 - axial_axis)
    edges = (np.argwhere(region & ~ndimage.binary_erosion(region, within_layer)) + corner)[:, ::-1]
    points, layers = geometry.to_lps_mm(edges.astype(float)), edges[:, axial_axis]
    longest_mm = max(pdist(points[layers == layer]).max(initial=0) for layer in np.unique(layers))
    # From the first voxel's outer edge to the last one's.
    pixel_mm = np.delete(np.linalg.norm(geometry.steps_lps_mm, axis=0), axial_axis).min()
    return box_centre(points), float(longest_mm + pixel_mm)
