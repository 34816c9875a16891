"""The regions of interest (ROIs) of a DICOM RTSTRUCT: closed contours, or points."""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from pydicom import Dataset

from nodule_pl.interchange.marks.mark import Mark, Place
from nodule_pl.interchange.marks.regions import region_places, stacked
from nodule_pl.scans.geometry import Array

# An ROI is drawn on a grid of its own, with this many pixels across.
GRID_PIXELS = 500
SAME_PLANE_MM = 0.2
# The file does not say how thick its slices are, so that is judged by the planes of its contours.
MAX_SLICE_MM = 10.0


def read_rois(rtstruct: Dataset, path: Path) -> list[Mark]:
    contours = {
        int(roi.ReferencedROINumber): roi.get("ContourSequence") or []
        for roi in rtstruct.ROIContourSequence
    }
    names = {int(roi.ROINumber): roi.get("ROIName") for roi in rtstruct.StructureSetROISequence}
    return [
        Mark(str(name or ""), number, partial(_places, contours.get(number, []), path))
        for number, name in names.items()
    ]


def _places(contours: list[Dataset], path: Path) -> list[Place]:
    """An ROI with no closed contour may have points. An open contour encloses nothing."""
    if polygons := _vertices_lps_mm(contours, "CLOSED_PLANAR", "CLOSEDPLANAR_XOR"):
        return _enclosed_places(polygons, path)
    return [(point[0], np.nan) for point in _vertices_lps_mm(contours, "POINT")]


def _vertices_lps_mm(contours: list[Dataset], *kinds: str) -> list[Array]:
    return [
        np.array(contour.ContourData, float).reshape(-1, 3)
        for contour in contours
        if contour.ContourGeometricType in kinds and contour.get("ContourData")
    ]


def _enclosed_places(polygons: list[Array], path: Path) -> list[Place]:
    areas = [np.cross(polygon, np.roll(polygon, 1, axis=0)).sum(axis=0) for polygon in polygons]
    if np.allclose(areas, 0):
        return []
    axes = _axes_round(max(areas, key=np.linalg.norm))
    polygons = sorted((polygon @ axes for polygon in polygons), key=lambda own: own[:, 2].mean())
    vertices = np.concatenate(polygons)[:, :2]
    corner, pixel_mm = vertices.min(axis=0), np.ptp(vertices, axis=0).max() / GRID_PIXELS

    planes: dict[float, NDArray[np.bool_]] = {}
    depth = -np.inf
    for polygon in polygons:
        if polygon[:, 2].mean() > depth + SAME_PLANE_MM:
            depth = polygon[:, 2].mean()
        # A contour within another is a hole.
        planes[depth] = planes.get(depth, False) ^ _filled((polygon[:, :2] - corner) / pixel_mm)

    slice_mm = min(np.median(np.diff([*planes])), MAX_SLICE_MM) if len(planes) > 1 else 1
    placed = [(axes @ [*corner, depth], plane) for depth, plane in planes.items()]
    places = region_places(*stacked(placed, axes[:, :2] * pixel_mm, slice_mm), path)
    # A contour runs through the middle of the pixels at its edge.
    return [(centre_lps_mm, diameter_mm - pixel_mm) for centre_lps_mm, diameter_mm in places]


def _axes_round(normal: Array) -> Array:
    """Three unit columns at right angles, of which the last is the normal."""
    first = np.cross(normal, np.eye(3)[np.abs(normal).argmin()])
    axes = np.column_stack([first, np.cross(normal, first), normal])
    return np.asarray(axes / np.linalg.norm(axes, axis=0))


def _filled(vertices: Array) -> NDArray[np.bool_]:
    image = Image.new("1", (GRID_PIXELS + 1, GRID_PIXELS + 1))
    closed = np.vstack([vertices, vertices[0]])
    ImageDraw.Draw(image).polygon(closed.round().ravel().tolist(), fill=1)
    return np.asarray(image)
