"""A volume in one NIfTI, NRRD or MetaImage file."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import SimpleITK as sitk
from numpy.typing import NDArray

from nodule_pl.cohort.geometry import Geometry
from nodule_pl.errors import InputError

sitk.ProcessObject.SetGlobalWarningDisplay(False)


@dataclass(frozen=True)
class FileScan:
    path: Path
    geometry: Geometry

    @property
    def name(self) -> str:
        return str(self.path)

    def read(self, wanted: set[int]) -> dict[int, NDArray[Any]]:
        first, count = min(wanted), max(wanted) - min(wanted) + 1
        with _explaining_failure(self.path):
            reader = _header(self.path)
            if self.path.name.lower().endswith((".nii", ".nii.gz")):
                _check_nifti_is_whole(self.path, reader)
            reader.SetExtractIndex((0, 0, first))
            reader.SetExtractSize((*self.geometry.plane_size, count))
            values = sitk.GetArrayFromImage(reader.Execute())
        return {number: values[number - first] for number in wanted}

    def widest_gap_mm(self, first: float, last: float) -> float:
        return 0

    def facts(self) -> dict[str, Any]:
        return {}


def open_file(path: Path) -> FileScan:
    with _explaining_failure(path):
        header = _header(path)
    if header.GetDimension() != 3 or header.GetNumberOfComponents() != 1:
        raise InputError(f"{path} is not one three-dimensional grey volume. Export the CT alone.")
    columns, rows, slices = header.GetSize()
    steps = np.reshape(header.GetDirection(), (3, 3)) * header.GetSpacing()
    check_size(str(path), columns * rows * slices)
    origins = header.GetOrigin() + np.arange(slices)[:, None] * steps[:, 2]
    return FileScan(path, Geometry((columns, rows), steps[:, :2], origins, steps[:, 2]))


def check_size(name: str, voxels: int) -> None:
    if voxels > 2**31:
        raise InputError(f"{name} has more than the limit of 2³¹ voxels. Crop it to the chest.")


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(
            f"{path} cannot be read as a whole NIfTI, NRRD or MetaImage file. Export it again."
        ) from error


def _header(path: Path) -> sitk.ImageFileReader:
    reader = sitk.ImageFileReader()
    reader.SetFileName(str(path))
    reader.ReadImageInformation()
    return reader


def _check_nifti_is_whole(path: Path, header: sitk.ImageFileReader) -> None:
    """ITK reads a truncated NIfTI file without complaint, and makes up the missing voxels."""
    voxel_bytes = np.prod(header.GetSize()) * int(header.GetMetaData("bitpix")) // 8
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
        if stream.seek(0, io.SEEK_END) < float(header.GetMetaData("vox_offset")) + voxel_bytes:
            raise EOFError
