"""A volume in a NIfTI file. nibabel reads it, since ITK passes over a sheared sform."""

import io
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any

import nibabel
import numpy as np
from nibabel.arrayproxy import ArrayProxy
from nibabel.openers import ImageOpener
from numpy.typing import NDArray

from nodule_pl.errors import InputError
from nodule_pl.scans.geometry import Array

SUFFIXES = (".nii", ".nii.gz", ".hdr", ".img", ".img.gz")
RAS_TO_LPS = np.array([[-1], [-1], [1]])
UNITS_MM = {1: 1000, 3: 0.001}  # by xyzt_units: metres and micrometres
# A gantry tilt of 30° lengthens the step between slices by less than this.
MAX_STRETCH = 1.2


@dataclass(frozen=True)
class Nifti:
    path: Path
    image: Any

    @property
    def size(self) -> tuple[int, ...]:
        """Columns, rows and slices, and any further axis that has more than one place."""
        shape = self.image.shape
        return (*shape[:3], *(length for length in shape[3:] if length > 1))

    @property
    def is_grey(self) -> bool:
        return self.image.get_data_dtype().kind in "iuf"

    def index_to_lps_mm(self) -> Array:
        """(3, 4): the steps along each axis, and then the first voxel's position."""
        header = self.image.header
        if header["sform_code"]:
            ras = self._trusted_sform()
        elif header["qform_code"]:
            ras = header.get_qform()[:3]
        else:
            ras = RAS_TO_LPS * np.eye(3, 4) * [*header.get_zooms()[:3], 0]
        return np.asarray(RAS_TO_LPS * ras * UNITS_MM.get(int(header["xyzt_units"]) % 8, 1))

    def read(self, first: int, stop: int) -> NDArray[Any]:
        """Those slices, indexed (slice, row, column). A file that is cut short raises EOFError."""
        stored = self.image.dataobj
        layout = (self.size, stored.dtype, stored.offset)
        with ImageOpener(self.image.file_map["image"].filename) as stream:
            values = ArrayProxy(stream, layout, mmap=False)[:, :, first:stop].T
            end = stored.offset + prod(self.size) * stored.dtype.itemsize
            if stream.seek(0, io.SEEK_END) < end:  # This also tests a gzip file's checksum.
                raise EOFError
        if (stored.slope, stored.inter) != (1, 0):
            return np.asarray(values * np.float32(stored.slope) + np.float32(stored.inter))
        return np.asarray(values, values.dtype.newbyteorder("="))

    def _trusted_sform(self) -> Array:
        header = self.image.header
        sform = header.get_sform()[:3]
        steps = sform[:, :3]
        if not np.isfinite(sform).all() or np.linalg.matrix_rank(steps) < 3:
            raise self._clash("its sform gives the voxels no volume")
        if header["qform_code"]:
            scanner_steps = header.get_qform()[:3, :3]
            if np.linalg.det(steps) * np.linalg.det(scanner_steps) < 0:
                raise self._clash("its sform and qform are mirror images, so a side may be wrong")
            stretch = np.linalg.norm(steps, axis=0) / np.linalg.norm(scanner_steps, axis=0)
            if np.maximum(stretch, 1 / stretch).max() > MAX_STRETCH:
                raise self._clash("its sform and qform give different voxel sizes")
        return np.asarray(sform)

    def _clash(self, reason: str) -> InputError:
        return InputError(f"{self.path} cannot be placed: {reason}. Convert it from DICOM again.")


def open_nifti(path: Path) -> Nifti | None:
    """`None` for a file of any other format."""
    if not path.name.lower().endswith(SUFFIXES):
        return None
    image = nibabel.load(path)
    return Nifti(path, image) if isinstance(image, nibabel.Nifti1Pair) else None


def write_nifti(path: Path, hu: NDArray[Any], index_to_lps_mm: Array) -> None:
    image = nibabel.Nifti1Image(hu.T, np.vstack([RAS_TO_LPS * index_to_lps_mm, [0, 0, 0, 1]]))
    image.set_qform(image.affine, "scanner")
    image.set_sform(image.affine, "scanner")
    image.header.set_xyzt_units("mm")
    image.to_filename(path)
