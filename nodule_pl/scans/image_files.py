"""A volume in one NIfTI, NRRD or MetaImage file."""

import re
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cache, partial
from glob import escape
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
import SimpleITK as sitk
from numpy.typing import NDArray

from nodule_pl.errors import InputError
from nodule_pl.scans.geometry import Array, Geometry
from nodule_pl.scans.nifti import SUFFIXES as NIFTI_SUFFIXES
from nodule_pl.scans.nifti import open_nifti
from nodule_pl.storage import explaining_damage

sitk.ProcessObject.SetGlobalWarningDisplay(False)

NRRD = (".nhdr", ".nrrd")
TEXT_HEADERS = (".mhd", ".mha", *NRRD)
SUFFIXES = (*TEXT_HEADERS, *NIFTI_SUFFIXES)
MAX_HEADER_BYTES = 2**18
DATA_FILE_LINE = re.compile(r"^(?:ElementDataFile\s*=|data ?file:)\s*(.*?)\s*$", re.MULTILINE)


@dataclass(frozen=True)
class FileScan:
    """`read_slab` gives the slices from its first argument up to its second."""

    path: Path
    geometry: Geometry
    read_slab: Callable[[int, int], NDArray[Any]]

    @property
    def name(self) -> str:
        return str(self.path)

    @property
    def files(self) -> list[Path]:
        return files_of(self.path)

    def read(self, wanted: set[int]) -> dict[int, NDArray[Any]]:
        first = min(wanted)
        with _explaining_failure(self.path):
            values = self.read_slab(first, max(wanted) + 1)
        return {number: values[number - first] for number in wanted}

    def remembering(self) -> "FileScan":
        """The same scan, read whole and only once, for as long as it is kept."""
        whole = cache(partial(self.read_slab, 0, self.geometry.size[2]))
        return replace(self, read_slab=lambda first, stop: whole()[first:stop])

    def flaw_between(self, first: float, last: float) -> str:
        return ""

    def facts(self) -> dict[str, Any]:
        return {}


def open_file(path: Path) -> FileScan:
    with _explaining_failure(path):
        if nifti := open_nifti(path):
            _check_shape(path, nifti.size, is_grey=nifti.is_grey)
            steps, origin = np.hsplit(nifti.index_to_lps_mm(), [3])
            return FileScan(path, _geometry(nifti.size, steps, origin), nifti.read)
        header = _itk_header(path)
        _check_shape(path, header.GetSize(), is_grey=header.GetNumberOfComponents() == 1)
        return FileScan(path, _itk_geometry(header), partial(_itk_slab, path))


def read_layers(path: Path) -> tuple[NDArray[Any], Geometry, dict[str, str]]:
    """A whole file, indexed (layer, slice, row, column), with the notes in an NRRD header."""
    with _explaining_failure(path):
        if path.suffix.lower() not in NRRD:
            scan = open_file(path)
            return scan.read_slab(0, scan.geometry.size[2])[None], scan.geometry, {}
        header = _itk_header(path)
        _check_shape(path, size := header.GetSize(), is_grey=True)
        values = sitk.GetArrayFromImage(header.Execute()).reshape(*size[::-1], -1)
    notes = {key: header.GetMetaData(key) for key in header.GetMetaDataKeys()}
    return np.moveaxis(values, -1, 0), _itk_geometry(header), notes


def image_stem(path: Path) -> str:
    """The file's name without its suffix, or nothing if that is not the suffix of a volume."""
    suffix = next((end for end in SUFFIXES if path.name.lower().endswith(end)), None)
    return path.name[: -len(suffix)] if suffix else ""


def files_of(path: Path) -> list[Path]:
    """The file, and those that hold its voxels or its header."""
    names = []
    if path.suffix.lower() in TEXT_HEADERS and path.is_file():
        names = _data_files(path)
    elif pair := re.fullmatch(r"(.*)\.(?:hdr|img|img\.gz)", path.name, re.IGNORECASE):
        names = [file.name for file in path.parent.glob(f"{escape(pair[1])}.[hiHI][dmDM][rgRG]*")]
    return sorted({file for file in (path, *map(path.parent.joinpath, names)) if file.is_file()})


def check_size(name: str, voxels: int) -> None:
    if voxels > 2**31:
        raise InputError(f"{name} has more than the limit of 2³¹ voxels. Crop it to the chest.")


def _data_files(path: Path) -> list[str]:
    """A header names one file, lists several, or numbers them as in `slice%03d.raw 1 90 1`."""
    with path.open("rb") as stream:
        header = stream.read(MAX_HEADER_BYTES).decode(errors="surrogateescape")
    if not (line := DATA_FILE_LINE.search(header)):
        return []
    if line[1].startswith("LIST"):
        return [name.strip() for name in header[line.end() :].splitlines()]
    if numbered := re.fullmatch(r"(.*%\d*d\S*)\s+(\d+)\s+(\d+)\b.*", line[1]):
        first, last = sorted(map(int, numbered.groups()[1:]))
        return [numbered[1] % number for number in range(first, last + 1)]
    return [line[1]]


def _check_shape(path: Path, size: tuple[int, ...], *, is_grey: bool) -> None:
    if len(size) != 3 or not is_grey:
        raise InputError(f"{path} is not one three-dimensional grey volume. Export the CT alone.")
    check_size(str(path), prod(size))


def _explaining_failure(path: Path) -> AbstractContextManager[None]:
    remedy = "Export it again."
    if sys.platform == "win32" and path.suffix in TEXT_HEADERS and not str(path).isascii():
        remedy = "On Windows only NIfTI and DICOM may have a path beyond ASCII. Rename it."
    return explaining_damage(
        f"{path} cannot be read as a whole NIfTI, NRRD or MetaImage file. {remedy}"
    )


def _itk_header(path: Path) -> sitk.ImageFileReader:
    reader = sitk.ImageFileReader()
    reader.SetFileName(str(path))
    reader.ReadImageInformation()
    return reader


def _itk_geometry(header: sitk.ImageFileReader) -> Geometry:
    steps = np.reshape(header.GetDirection(), (3, 3)) * header.GetSpacing()
    return _geometry(header.GetSize(), steps, np.array(header.GetOrigin()))


def _geometry(size: tuple[int, ...], steps_lps_mm: Array, origin_lps_mm: Array) -> Geometry:
    origins = origin_lps_mm.ravel() + np.arange(size[2])[:, None] * steps_lps_mm[:, 2]
    return Geometry((size[0], size[1]), steps_lps_mm[:, :2], origins, steps_lps_mm[:, 2])


def _itk_slab(path: Path, first: int, stop: int) -> NDArray[Any]:
    reader = _itk_header(path)
    reader.SetExtractIndex((0, 0, first))
    reader.SetExtractSize((*reader.GetSize()[:2], stop - first))
    return np.asarray(sitk.GetArrayFromImage(reader.Execute()))
