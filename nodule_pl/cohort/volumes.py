"""CT volumes, and where their voxels lie in the patient."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import SimpleITK as sitk
from numpy.typing import NDArray

from nodule_pl.errors import InputError

MAX_VOXELS = 2**31
# How far a DICOM slice may lie from its place in an even stack.
SLICE_TOLERANCE_MM = 0.1
# Any view of a lung holds something darker than this.
LUNG_CEILING_HU = -200

sitk.ProcessObject.SetGlobalWarningDisplay(False)


@dataclass(frozen=True)
class Geometry:
    """The voxel with index `i` (column, row, slice) lies at `origin_lps_mm + steps_lps_mm @ i`."""

    size: tuple[int, ...]
    origin_lps_mm: NDArray[np.float64]
    steps_lps_mm: NDArray[np.float64]

    @property
    def slice_spacing_mm(self) -> float:
        return round(float(np.linalg.norm(self.steps_lps_mm[:, 2])), 3)

    def to_index(self, points_lps_mm: NDArray[np.float64]) -> NDArray[np.float64]:
        return (points_lps_mm - self.origin_lps_mm) @ np.linalg.inv(self.steps_lps_mm).T

    def holds(self, point_lps_mm: NDArray[np.float64]) -> bool:
        return bool(self.holds_index(self.to_index(point_lps_mm)))

    def holds_index(self, index: NDArray[np.float64]) -> NDArray[np.bool_]:
        """A voxel reaches half a step beyond its centre."""
        size = np.array(self.size)
        return np.asarray(np.all(np.abs(index - (size - 1) / 2) <= size / 2 + 1e-6, axis=-1))

    def describe_extent(self) -> str:
        corner_indices = np.array(list(product(*[(-0.5, count - 0.5) for count in self.size])))
        corners = self.origin_lps_mm + corner_indices @ self.steps_lps_mm.T
        spans = zip("xyz", corners.min(axis=0), corners.max(axis=0), strict=True)
        return ", ".join(f"{axis} {low:.1f} to {high:.1f}" for axis, low, high in spans)


@dataclass(frozen=True)
class Volume:
    hu: NDArray[np.float32]  # indexed (slice, row, column)
    geometry: Geometry


def read_geometry(path: Path) -> Geometry:
    """Read only the headers of a DICOM folder or of a NIfTI, NRRD or MetaImage file."""
    with _explaining_failure(path):
        if path.is_dir():
            geometry = _series_geometry(path, _series_files(path))
        else:
            geometry = _geometry_of(path, _header(str(path)))
    if np.prod(geometry.size, dtype=float) > MAX_VOXELS:
        raise InputError(f"{path} has more than the limit of 2³¹ voxels. Crop it to the chest.")
    return geometry


def read_volume(path: Path) -> Volume:
    geometry = read_geometry(path)
    with _explaining_failure(path):
        if path.name.lower().endswith((".nii", ".nii.gz")):
            _check_nifti_is_whole(path)
        source = _series_files(path) if path.is_dir() else str(path)
        hu = sitk.GetArrayFromImage(sitk.ReadImage(source, sitk.sitkFloat32))
    if not np.isfinite(hu).all() or hu.min() > LUNG_CEILING_HU:
        raise InputError(
            f"{path} holds values from {hu.min():g} to {hu.max():g}, which cannot be a lung in "
            "Hounsfield units. Export the CT without windowing or scaling."
        )
    return Volume(hu.reshape(geometry.size[::-1]), geometry)


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    if not path.exists():
        raise InputError(f"the image {path} does not exist. Give its path relative to the table.")
    try:
        yield
    except (RuntimeError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(
            f"{path} cannot be read as a whole DICOM folder or NIfTI, NRRD or MetaImage file. "
            "Export it again."
        ) from error


def _header(file: str) -> sitk.ImageFileReader:
    reader = sitk.ImageFileReader()
    reader.SetFileName(file)
    reader.ReadImageInformation()
    return reader


def _check_nifti_is_whole(path: Path) -> None:
    """ITK reads a truncated NIfTI file without complaint, and makes up the missing voxels."""
    header = _header(str(path))
    voxel_bytes = np.prod(header.GetSize()) * int(header.GetMetaData("bitpix")) // 8
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
        if stream.seek(0, io.SEEK_END) < float(header.GetMetaData("vox_offset")) + voxel_bytes:
            raise EOFError


def _geometry_of(path: Path, header: sitk.ImageFileReader) -> Geometry:
    if header.GetDimension() != 3 or header.GetNumberOfComponents() != 1:
        raise InputError(f"{path} is not one three-dimensional grey volume. Export the CT alone.")
    steps = np.reshape(header.GetDirection(), (3, 3)) * header.GetSpacing()
    return Geometry(header.GetSize(), np.array(header.GetOrigin()), steps)


def _series_files(folder: Path) -> tuple[str, ...]:
    """The files of the folder's one series, in order along the slice normal."""
    series = sitk.ImageSeriesReader.GetGDCMSeriesIDs(str(folder))
    if len(series) != 1:
        raise InputError(f"{folder} holds {len(series)} DICOM series. Name a folder with just one.")
    return tuple(sitk.ImageSeriesReader.GetGDCMSeriesFileNames(str(folder), series[0]))


def _series_geometry(folder: Path, files: tuple[str, ...]) -> Geometry:
    """Taken from the slices' positions, so that a tilted gantry gives sheared steps."""
    slices = [_geometry_of(folder, _header(file)) for file in files]
    first = slices[0]
    if len(slices) == 1:
        return first
    positions = np.array([each.origin_lps_mm for each in slices])
    even, step = np.linspace(positions[0], positions[-1], len(slices), retstep=True)
    if np.abs(positions - even).max() > SLICE_TOLERANCE_MM or not np.any(step):
        raise InputError(
            f"{folder} has missing, repeated or unevenly spaced slices. Export the whole series."
        )
    steps = np.column_stack([first.steps_lps_mm[:, :2], step])
    return Geometry((*first.size[:2], len(slices)), first.origin_lps_mm, steps)
