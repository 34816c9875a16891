"""A synthetic CT crop in which each of a nodule's 11 classes is visible geometry."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from nodule_pl.sources.synthetic.findings import Nodule

Array = NDArray[np.floating[Any]]

LUNG_HU, AIR_HU, TISSUE_HU = -860, -1000, 35
SLICE_SPACINGS_MM = (1.0, 1.25, 1.5, 2.0, 2.5)


def render_phantom(
    nodule: Nodule, centre_lps_mm: Array, random: Generator
) -> tuple[NDArray[np.int16], NDArray[np.float64]]:
    """Lung with vessels, perhaps a chest wall, the nodule, blur and noise, in HU.

    With it comes the (3, 4) matrix from a voxel's index to its place.
    """
    pixel_mm = round(random.uniform(0.6, 0.9), 2)
    spacing_mm = np.array([pixel_mm, pixel_mm, random.choice(SLICE_SPACINGS_MM)])
    extent_mm = nodule.diameter_mm * np.array([1.8, 1.8, 1.1]) + [14, 14, 6]
    size = np.ceil(extent_mm / spacing_mm)
    first_mm = -(size - 1) / 2 * spacing_mm + random.uniform(-0.5, 0.5, 3)
    scene = _Scene(nodule, first_mm, spacing_mm, size, random)

    scene.add_vessels()
    scene.add_pleura()
    scene.add_spicules()
    scene.add_body()
    scene.add_contents()
    hu = gaussian_filter(scene.hu, (0.3, 0.6, 0.6))
    hu += random.uniform(10, 35) * random.standard_normal(hu.shape, dtype=np.float32)

    index_to_lps_mm = np.column_stack([np.diag(spacing_mm), centre_lps_mm + first_mm])
    return hu.clip(-1024, 3071).round().astype(np.int16), index_to_lps_mm


def paint_nodule(
    hu: Array, nodule: Nodule, first_mm: Array, spacing_mm: Array, random: Generator
) -> None:
    """Into a box of lung, whose first voxel lies at `first_mm` from the nodule's centre."""
    scene = _Scene(nodule, first_mm, spacing_mm, np.array(hu.shape[::-1]), random)
    scene.hu = hu
    scene.add_spicules()
    scene.add_body()
    scene.add_contents()


class _Scene:
    """Shapes painted over each other. Positions are millimetres from the nodule's centre."""

    def __init__(
        self, nodule: Nodule, first_mm: Array, spacing_mm: Array, size: Array, random: Generator
    ) -> None:
        self.classes, self.radius, self.random = nodule.classes, nodule.diameter_mm / 2, random
        x, y, z = (
            (first + step * np.arange(count)).astype(np.float32)
            for first, step, count in zip(first_mm, spacing_mm, size, strict=True)
        )
        self.axes = (x, y[:, None], z[:, None, None])
        self.hu: Array = np.full(
            (len(z), len(y), len(x)), LUNG_HU + random.normal(0, 25), np.float32
        )
        glass_hu = random.uniform(-620, -480)
        self.body_hu = TISSUE_HU + random.normal(0, 15) if "solid" in self.classes else glass_hu

    def add_vessels(self) -> None:
        for _ in range(self.random.integers(2, 6)):
            through = self.direction(tilt=0.3) * self.radius * self.random.uniform(1.3, 2.2)
            along = np.cross(through, self.random.normal(size=3))
            along *= 40 / np.linalg.norm(along)
            self.paint(self.rod(through - along, through + along, self.random.uniform(0.4, 1.1)), 0)

    def add_pleura(self) -> None:
        """A chest wall near half of the nodules. An indentation pulls it in along a strand."""
        indented = "pleural_indentation" in self.classes
        if not indented and self.random.random() < 0.5:
            return
        outward = self.direction(tilt=0.05)
        wall_mm = self.radius * 1.35 + self.random.uniform(3, 6)
        height = self.along(outward)
        depth = height - wall_mm
        if indented:
            off_axis = np.sqrt(np.maximum(self.distance() ** 2 - height**2, 0))
            depth = depth + 0.8 * (wall_mm - self.radius) * np.exp(-off_axis / 3)
            self.paint(self.rod(outward * self.radius * 0.7, outward * wall_mm, 1.2), TISSUE_HU)
        self.paint(depth, TISSUE_HU)

    def add_spicules(self) -> None:
        if "spiculated" in self.classes:
            for _ in range(self.random.integers(18, 26)):
                outward = self.direction(tilt=0.18)
                tip = outward * (self.radius * 1.2 + self.random.uniform(2, 5))
                spicule = self.rod(outward * self.radius * 0.7, tip, 0.65)
                self.paint(spicule, max(self.body_hu, -250))

    def add_body(self) -> None:
        """A ball. Lobulation adds a few wide lobes, and irregularity many small bumps."""
        x, y, _ = self.axes
        distance = self.distance()
        radius = np.full_like(distance, self.radius)
        if "lobulated" in self.classes:
            lobes, phase = self.random.integers(3, 6), self.random.uniform(0, np.pi)
            angle = np.arctan2(y, x) * lobes / 2 + phase
            radius *= 0.68 + 0.36 * np.abs(np.cos(angle))
        if "irregular" in self.classes:
            bumps = self.random.standard_normal(distance.shape, dtype=np.float32)
            bumps = gaussian_filter(bumps, (1.5, 1.6, 1.6))
            radius += bumps / bumps.std() * (0.6 + 0.1 * self.radius)
        edge_mm = 0.6 if "well_defined" in self.classes else 2 + 0.3 * self.radius
        self.paint(radius - distance, self.body_hu, edge_mm)

    def add_contents(self) -> None:
        """A solid core, and a cavity, a calcium fleck and a bronchus, each to its own side."""
        if "part_solid" in self.classes:
            core_mm = self.radius * self.random.uniform(0.42, 0.58)
            self.paint(core_mm - self.distance(), TISSUE_HU, 1.2)
        side = self.direction(tilt=0.05) * self.radius
        if "cavity" in self.classes:
            cavity_mm = self.radius * self.random.uniform(0.3, 0.4)
            self.paint(cavity_mm - self.distance(side * 0.25), AIR_HU)
        if "air_bronchogram" in self.classes:
            across = np.cross(side, [0, 0, 1])
            for end in (across - side * 0.5, -across - side * 0.5):
                self.paint(self.rod(-side * 0.15, end * 0.85, 0.7 + 0.05 * self.radius), AIR_HU)
        if "calcification" in self.classes:
            fleck_mm = 1 + self.radius * self.random.uniform(0.08, 0.16)
            self.paint(fleck_mm - self.distance(-side * 0.45), self.random.uniform(500, 1000))

    def paint(self, depth_mm: Array, hu: float, edge_mm: float = 0.6) -> None:
        """Fill where `depth_mm`, the distance inside a shape, is positive."""
        self.hu += np.clip(depth_mm / edge_mm + 0.5, 0, 1) * (np.float32(hu) - self.hu)

    def direction(self, *, tilt: float) -> Array:
        """A unit vector near the axial plane, where thick slices can still show a thin shape."""
        angle = self.random.uniform(0, 2 * np.pi)
        vector = np.array([np.cos(angle), np.sin(angle), self.random.normal(0, tilt)])
        return np.asarray(vector / np.linalg.norm(vector), np.float32)

    def along(self, vector: Array) -> Array:
        return np.asarray(
            sum(axis * float(part) for axis, part in zip(self.axes, vector, strict=True))
        )

    def distance(self, point: Array | tuple[float, ...] = (0, 0, 0)) -> Array:
        return np.sqrt(
            sum((axis - float(at)) ** 2 for axis, at in zip(self.axes, point, strict=True))
        )

    def rod(self, start: Array, end: Array, radius_mm: float) -> Array:
        length = float(np.linalg.norm(end - start))
        unit = (end - start) / length
        along = self.along(unit) - float(start @ unit)
        nearest = along.clip(0, length)
        squared = self.distance(start) ** 2 - nearest * (2 * along - nearest)
        return np.asarray(radius_mm - np.sqrt(np.maximum(squared, 0)))
