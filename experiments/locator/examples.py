"""Drawing training crops: real nodules, nodules and masses pasted into chests, and lures."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
import torch
from scipy.spatial.transform import Rotation
from torch import Tensor

from experiments.locator.data import Chest, Cube
from nodule_pl.detection.outlining import SIDE, view_voxel_mm
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.isotropic import COARSENING

MASS_MM, SMALLEST_MODEL_MM, TISSUE_HU = (22, 110), 11, 35
# A pasted mass may lie partly in the wall or the mediastinum, but this much of it is in lung.
SHOWN_SHARE = 0.45
NO_OPACITY = -1


@dataclass(frozen=True)
class Example:
    hu: Tensor
    mask: Tensor
    opacity: int = NO_OPACITY


def pasted(background: Tensor, cube_hu: Tensor, mask: Tensor, *, as_mass: bool) -> Tensor:
    """A mass displaces what was there. A nodule fills the air as far as it did in its own lung."""
    if as_mass:
        # Magnified, a nodule's rim would be far softer than a mass's.
        tissue_hu = TISSUE_HU + 15 * torch.randn(()) + 8 * torch.randn_like(mask)
        return torch.lerp(background, tissue_hu, (3 * mask - 1).clamp(0, 1))
    share = torch.maximum(_blurred((4 * _blurred(mask)).clamp(max=1)), mask)
    own_lung_hu = cube_hu[::3, ::3, ::3].quantile(0.2).clamp(max=-600)
    filled = ((cube_hu - own_lung_hu) / (TISSUE_HU - own_lung_hu)).clamp(min=0)
    return background + share * filled * (TISSUE_HU - background).clamp(min=0)


@dataclass
class Examples:
    cubes: list[Cube]
    chests: list[Chest]
    random: np.random.Generator
    cube_lures: list[tuple[Cube, Array]] = field(default_factory=list)

    def __post_init__(self) -> None:
        # Large and faint nodules are few, and matter most.
        weights = np.array(
            [cube.diameter_mm**0.5 * (1 + (cube.opacity > 0)) for cube in self.cubes]
        )
        self._shares = np.cumsum(weights / weights.sum())
        self._models = [cube for cube in self.cubes if cube.diameter_mm >= SMALLEST_MODEL_MM]

    def for_finder(self) -> list[Example]:
        def anywhere(voxel_mm: float) -> Array:
            return self.random.uniform(-9, 9, 3) * voxel_mm

        fine, coarse = (self._between(0.8, 1.25) * scale for scale in (1, COARSENING))
        return [
            *(self._real(self._cube(), self._between(0.75, 1.35), anywhere(1)) for _ in range(13)),
            *(self._pasted(self._cube(), 1, fine, anywhere(fine)) for _ in range(4)),
            *(self._pasted(*self._mass(), coarse, anywhere(coarse) / 2) for _ in range(3)),
            *(self._lure(fine, anywhere(fine), alone=True) for _ in range(8)),
            *(self._lure(coarse, anywhere(coarse), alone=True) for _ in range(4)),
        ]

    def for_outliner(self) -> list[Example]:
        examples = []
        for _ in range(13):
            cube = self._cube()
            examples.append(self._real(cube, *self._look(cube.diameter_mm), alone=True))
        for cube, zoom in [
            (self._cube(), 1.0),
            (self._cube(), 1.0),
            *(self._mass() for _ in range(4)),
        ]:
            examples.append(self._pasted(cube, zoom, *self._look(cube.diameter_mm * zoom)))
        for scales in [(0.6, 1.8)] * 6 + [(1.8, 7)] * 3:
            voxel_mm = max(self._between(*scales), 0.75)
            examples.append(self._lure(voxel_mm, self.random.normal(0, voxel_mm, 3), alone=False))
        for _ in range(4):
            cube, point = self._pick(self.cube_lures)
            steps = self._steps(max(self._between(0.6, 1.3), 0.75), spin=True)
            hu = cube.hu.crop(point + self.random.normal(0, 0.7, 3), steps, SIDE, "reflection")
            examples.append(Example(self._as_scanned(hu, steps), torch.zeros_like(hu)))
        return examples

    def _look(self, diameter_mm: float) -> tuple[float, Array]:
        """A view's scale and offset. A first look may be far off in both."""
        off = (0.4, 2.0) if self.random.random() < 0.3 else (0.8, 1.25)
        voxel_mm = view_voxel_mm(diameter_mm * self._between(*off)) * self._between(0.95, 1.2)
        return voxel_mm, self.random.normal(0, 0.5 + 0.1 * diameter_mm * self.random.random(), 3)

    def _real(
        self, cube: Cube, voxel_mm: float, offset_mm: Array, *, alone: bool = False
    ) -> Example:
        """The mask has the nodule's mirror images too, unless it is to be `alone`."""
        steps, centre = self._steps(voxel_mm, spin=True), cube.centre_lps_mm + offset_mm
        hu = cube.hu.crop(centre, steps, SIDE, "reflection")
        mask = cube.mask.crop(centre, steps, SIDE, "zeros" if alone else "reflection")
        if self.random.random() < 0.08:  # Some cohorts hold only the slices through a nodule.
            layers = mask.amax((1, 2)).gt(0.5).nonzero()[:, 0].tolist() or [0, SIDE - 1]
            hu = hu[torch.arange(SIDE).clamp(layers[0], layers[-1])]
        return Example(self._as_scanned(hu, steps), mask, cube.opacity)

    def _pasted(self, cube: Cube, zoom: float, voxel_mm: float, offset_mm: Array) -> Example:
        steps, own = self._steps(voxel_mm, spin=False), self._steps(voxel_mm / zoom, spin=True)
        centre = cube.centre_lps_mm + own @ np.linalg.solve(steps, offset_mm)
        hu, mask = (grid.crop(centre, own, SIDE) for grid in (cube.hu, cube.mask))
        while True:
            chest = self._pick(self.chests)
            point = self._pick(chest.lung_points) + self.random.normal(0, 2 * voxel_mm, 3)
            if chest.is_clear(point, SIDE * voxel_mm * 0.7, from_mm=5 * voxel_mm):
                background = chest.grid.crop(point + offset_mm, steps, SIDE)
                if (mask * (background < -400)).sum() >= SHOWN_SHARE * mask.sum():
                    break
        hu = pasted(background, hu, mask, as_mass=zoom > 1 and cube.opacity == 0)
        return Example(self._as_scanned(hu, steps), mask, cube.opacity)

    def _lure(self, voxel_mm: float, offset_mm: Array, *, alone: bool) -> Example:
        """With no nodule in view if `alone`, and otherwise with none at its middle."""
        while True:
            chest = self._pick(self.chests)
            lures = chest.lures[voxel_mm > 1.8]
            is_known = lures and self.random.random() < (0.6 if alone else 0.9)
            point = (
                self._pick(lures)
                if is_known
                else self._pick(chest.lung_points) + self.random.normal(0, 4 * voxel_mm, 3)
            )
            reach_mm = voxel_mm * (0.7 * SIDE if alone else 5)
            if chest.is_clear(point + offset_mm, reach_mm, from_mm=3 * voxel_mm):
                steps = self._steps(voxel_mm, spin=voxel_mm < 1.8)
                hu = self._as_scanned(chest.grid.crop(point + offset_mm, steps, SIDE), steps)
                return Example(hu, torch.zeros_like(hu))

    def _steps(self, voxel_mm: float, *, spin: bool) -> Array:
        """Turned any way about the body's axis if `spin`. Anatomy keeps nearly upright."""
        angles = self.random.normal(0, [0.15, 0.12, 0.12])
        angles[0] += spin * self.random.uniform(0, 2 * np.pi)
        mirror = np.where(self.random.random(3) < [0.5, 0, 0.5 * spin], -1, 1)
        stretch = np.exp(self.random.normal(0, 0.07, 3))
        return Rotation.from_euler("zyx", angles).as_matrix() * mirror * stretch * voxel_mm

    def _as_scanned(self, hu: Tensor, steps: Array) -> Tensor:
        """With another scanner's kernel, noise and slices."""
        voxel_mm = float(np.linalg.norm(steps[:, 2]))
        if self.random.random() < 0.4:
            hu = torch.lerp(hu, _blurred(hu), self.random.uniform(-0.8, 0.6))
        noise_hu = self.random.uniform(0, 7) ** 2 / max(voxel_mm, 1)
        hu = hu + noise_hu * torch.randn_like(hu) + self.random.normal(0, 15)
        thickness = self.random.uniform(2, 5.5) / voxel_mm
        if thickness > 1.3 and self.random.random() < 0.3:
            places = np.arange(SIDE)
            middles = np.arange(-self.random.uniform(0, thickness), SIDE + thickness, thickness)
            into = np.clip(
                thickness / 2 + 0.5 - np.abs(places - middles[:, None].clip(0, SIDE - 1)), 0, 1
            )
            back = np.clip(1 - np.abs(places[:, None] - middles) / thickness, 0, 1)
            through = torch.from_numpy(back @ (into / into.sum(axis=1, keepdims=True))).float()
            hu = (through @ hu.flatten(1)).view(hu.shape)
        return hu

    def _cube(self) -> Cube:
        return self.cubes[int(np.searchsorted(self._shares[:-1], self.random.random()))]

    def _mass(self) -> tuple[Cube, float]:
        cube = self._pick(self._models)
        return cube, max(self._between(*MASS_MM) / cube.diameter_mm, 1.01)

    def _between(self, low: float, high: float) -> float:
        return float(np.exp(self.random.uniform(np.log(low), np.log(high))))

    def _pick(self, items):
        return items[self.random.integers(len(items))]


def _blurred(volume: Tensor) -> Tensor:
    """In each axial plane."""
    rows, columns = (_averaging(count) for count in volume.shape[1:])
    return rows @ volume @ columns.T


@cache
def _averaging(count: int) -> Tensor:
    near = ((torch.arange(count) - torch.arange(count)[:, None]).abs() <= 1).float()
    return near / near.sum(dim=1, keepdim=True)
