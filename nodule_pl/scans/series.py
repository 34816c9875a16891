"""One series of an exam, or one file with a volume."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np

from nodule_pl.scans.dicom import longest_volume
from nodule_pl.scans.file_groups import FileGroup
from nodule_pl.scans.geometry import normal_of
from nodule_pl.scans.image_files import files_of
from nodule_pl.scans.volumes import Scan, open_scan


@dataclass(frozen=True)
class Plane:
    """An image: the points whose depth along `normal` is `depth_mm`."""

    normal: tuple[float, float, float]
    depth_mm: float
    thickness_mm: float


@dataclass(frozen=True)
class Series:
    """`image` is the file, or the folder that holds the series' files, which `groups` list.

    A file has no `uid`. `part` is `#2` where only the second volume of the series is meant.
    `is_crowded` says that the folder holds mostly other files. `upright` is 1 for axial slices and
    0 for coronal or sagittal ones. `top_mm` is the height of the slice nearest the head.
    """

    image: Path
    uid: str = ""
    number: str = ""
    description: str = ""
    image_type: str = ""
    body_part: str = ""
    frame: str = ""
    count: int = 0
    length_mm: float = 0
    thickness_mm: float = 0
    width_mm: float = 0
    upright: float = 1
    top_mm: float | None = None
    part: str = ""
    is_crowded: bool = False
    size_bytes: int = 0
    groups: tuple[FileGroup, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def of_file(cls, file: Path) -> Self:
        return cls(file, size_bytes=file.stat().st_size)

    @property
    def name(self) -> str:
        """What the column `series` should hold."""
        return self.uid + self.part

    @property
    def files(self) -> list[Path]:
        files = {file for group in self.groups for file in group.files}
        return sorted(files) or files_of(self.image)

    @property
    def spacing_mm(self) -> float:
        return self.length_mm / max(self.count - 1, 1)

    def open(self) -> Scan:
        if self.groups:
            return longest_volume(self.image, self.files, self.name)
        return open_scan(self.image)

    def planes(self, image_number: int) -> list[Plane]:
        """The images of that number. A file keeps no numbers, so they count from 1 at the head."""
        if self.groups:
            found = {
                (group.heading.normal, depth_mm)
                for group in self.groups
                for depth_mm in group.depths_mm[group.numbers == image_number].tolist()
            }
            thickness_mm = self.thickness_mm or self.spacing_mm
            return [Plane(*place, thickness_mm) for place in sorted(found)]
        geometry = self.open().geometry
        steps, axis = geometry.steps_lps_mm, geometry.axial_axis
        if image_number > (count := geometry.size[axis]):
            return []
        normal = normal_of(np.delete(steps, axis, axis=1))
        index = np.eye(3)[axis] * (count - image_number if steps[2, axis] > 0 else image_number - 1)
        depth_mm = float(normal @ geometry.to_lps_mm(index))
        return [Plane(tuple(normal), depth_mm, float(abs(normal @ steps[:, axis])))]
