"""A whole scan in memory, and the views and outlines that the page asks for."""

import io
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pydantic import BaseModel, Field, FiniteFloat

from nodule_pl.app.queue import Json
from nodule_pl.cohort.review.decisions import Point
from nodule_pl.detection.laterality import side_of
from nodule_pl.detection.nodule import Nodule
from nodule_pl.detection.presence import is_shown
from nodule_pl.image.views import plane_points
from nodule_pl.pages.outlines import with_outline
from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.geometry import Array, box_corners
from nodule_pl.scans.image_files import FileScan
from nodule_pl.scans.sampling import AIR_HU, PADDING_HU, sample_hu
from nodule_pl.scans.volumes import Scan, Volume, open_scan, read_volumes
from nodule_pl.storage import digest

FEWEST_PIXELS, OUTLINED_PIXELS, MOST_PIXELS = 160, 240, 512
# A view that strays from a slice by less than this many slices is that slice.
IN_SLICE = 0.01
# Slices that lean by less than about 35 degrees are scrolled through one by one.
AXIAL_FROM = 0.8


class Spot(BaseModel):
    x: FiniteFloat
    y: FiniteFloat
    z: FiniteFloat

    @property
    def point(self) -> Point:
        return self.x, self.y, self.z


class Click(Spot):
    expected_mm: float | None = Field(None, gt=0, le=1000)


class View(Spot):
    """A square round the spot. `outline` is the key that measuring gave one."""

    plane: Literal["axial", "coronal", "sagittal"]
    width_mm: float = Field(ge=5, le=5000)
    low_hu: FiniteFloat
    high_hu: FiniteFloat
    outline: str = ""


@dataclass(frozen=True)
class OpenScan:
    """`scan` is the original, and `volume` all of its voxels."""

    scan: Scan
    volume: Volume
    measured: dict[str, Nodule] = field(default_factory=dict)

    @classmethod
    def of(cls, image: str, series: str) -> Self:
        scan = open_scan(Path(image), series)
        return cls(scan, read_volumes(scan, [range(scan.geometry.size[2])])[0])

    def extent(self) -> Json:
        """Its middle and width, and each axial slice's height and image number, from the head."""
        geometry = self.volume.geometry
        half = (np.array(geometry.size) - 1) / 2
        corners = geometry.to_lps_mm(box_corners(half, half + 0.5))
        (low_x, low_y, low_z), (high_x, high_y, high_z) = corners.min(0), corners.max(0)
        normal = np.cross(*geometry.plane_steps_lps_mm.T)
        numbers: list[int | None] = []
        if abs(normal[2]) < AXIAL_FROM * np.linalg.norm(normal):
            heights = np.arange(high_z, low_z, -1.0)
        else:
            heights = (
                geometry.slice_origins_lps_mm[:, 2] + geometry.plane_steps_lps_mm[2] @ half[:2]
            )
            order = np.argsort(-heights)
            heights, numbers = heights[order], [*range(1, len(order) + 1)]
            if isinstance(self.scan, DicomScan):
                numbers = [self.scan.slices[at].number for at in order]
        return {
            "middle": [(low_x + high_x) / 2, (low_y + high_y) / 2],
            "width_mm": max(high_x - low_x, high_y - low_y),
            "heights": heights.round(3).tolist(),
            "numbers": numbers,
        }

    def png(self, view: View) -> bytes:
        found = self.measured.get(view.outline)
        finest_mm = np.linalg.norm(self.volume.geometry.plane_steps_lps_mm, axis=0).min()
        fewest = OUTLINED_PIXELS if found else FEWEST_PIXELS
        pixels = int(np.clip(round(view.width_mm / finest_mm), fewest, MOST_PIXELS))
        steps_mm = ((np.arange(pixels) + 0.5) / pixels - 0.5) * view.width_mm
        points = partial(plane_points, np.array(view.point), steps_mm, view.plane)
        hu = self._within_one_slice(view, pixels)
        if hu is None:
            hu = sample_hu(self.volume, points(), pad=True)
        shown = np.interp(hu, (view.low_hu, view.high_hu), (0, 255)).astype(np.uint8)
        if found:
            shown = with_outline(shown, points(), found.outline)
        Image.fromarray(shown).save(png := io.BytesIO(), "png", compress_level=1)
        return png.getvalue()

    def _within_one_slice(self, view: View, pixels: int) -> NDArray[np.float32] | None:
        """Scrolling nearly always shows a slice as it is stored, which is several times quicker."""
        edges_mm = np.array([-0.5, 0.5]) * view.width_mm
        corners = self.volume.geometry.to_index(
            plane_points(np.array(view.point), edges_mm, view.plane)
        )
        layer = round(corners[0, 0, 2])
        if np.abs(corners[..., 2] - layer).max() > IN_SLICE or not 0 <= layer < len(self.volume.hu):
            return None
        (origin, right), (below, _) = corners[..., :2] + 0.5  # Pillow counts from a pixel's edge.
        matrix = np.column_stack([(right - origin) / pixels, (below - origin) / pixels, origin])
        stored = Image.fromarray(self.volume.hu[layer].astype(np.float32).clip(min=AIR_HU))
        shown = stored.transform(
            (pixels, pixels),
            Image.Transform.AFFINE,
            matrix.ravel().tolist(),
            Image.Resampling.BILINEAR,
            fillcolor=PADDING_HU,
        )
        return np.asarray(shown)

    def measure(self, click: Click) -> Json | None:
        """The nodule that is outlined there, if one is."""
        # Imported only now, so that the page opens without waiting for torch.
        from nodule_pl.detection.outlining import REACH_MM, outline_at
        from nodule_pl.scans.isotropic import isotropic

        point = np.array(click.point)
        if not self.volume.geometry.holds(point):
            return None
        grid = isotropic(self._round(point, REACH_MM))
        found = outline_at(grid, point, expected_mm=click.expected_mm)
        if found is None or not self.volume.geometry.holds(found.centre_lps_mm):
            return None
        if not is_shown(self.volume, found.centre_lps_mm, found.diameter_mm):
            return None
        self.measured[key := digest(click.model_dump())[:16]] = found
        return {
            "centre": found.centre_lps_mm.round(2).tolist(),
            "diameter_mm": round(found.diameter_mm, 1),
            "side": side_of(found.centre_lps_mm, self.volume, self.scan),
            "outline": key,
        }

    def _round(self, point_lps_mm: Array, reach_mm: float) -> FileScan:
        """Just the box round a point, which is resampled much sooner than whole slices."""
        geometry = self.volume.geometry
        corners = geometry.to_index(box_corners(point_lps_mm, np.full(3, reach_mm)))
        first = np.floor(corners.min(axis=0)).clip(min=0).astype(int)
        stop = np.minimum(np.ceil(corners.max(axis=0)) + 1, geometry.size).astype(int)
        hu = self.volume.hu[tuple(map(slice, first[::-1], stop[::-1]))]
        origins = geometry.slice_origins_lps_mm[first[2] : stop[2]]
        box = replace(
            geometry,
            plane_size=(hu.shape[2], hu.shape[1]),
            slice_origins_lps_mm=origins + geometry.plane_steps_lps_mm @ first[:2],
        )
        return FileScan(Path(self.scan.name), box, lambda start, end: hu[start:end])
