"""Writing an axial CT series as DICOM."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydicom import Dataset, FileMetaDataset
from pydicom.uid import CTImageStorage, ExplicitVRLittleEndian, generate_uid

from nodule_pl.scans.geometry import Array


def write_axial_series(
    folder: Path, hu: NDArray[np.int16], first_lps_mm: Array, pixel_mm: float, tags: dict[Any, Any]
) -> None:
    """`hu` runs from the head, and `tags` has the SeriesInstanceUID and the SliceThickness."""
    folder.mkdir(parents=True)
    dataset = Dataset()
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = ExplicitVRLittleEndian
    dataset.SOPClassUID, dataset.Modality = CTImageStorage, "CT"
    dataset.PixelSpacing, dataset.ImageOrientationPatient = [pixel_mm] * 2, [1, 0, 0, 0, 1, 0]
    dataset.RescaleSlope, dataset.RescaleIntercept = 1, 0
    dataset.update(tags)
    x, y, z = first_lps_mm.tolist()
    for number, pixels in enumerate(hu):
        dataset.set_pixel_data(pixels, "MONOCHROME2", 16, generate_instance_uid=False)
        dataset.SOPInstanceUID = uid_of(dataset.SeriesInstanceUID, number)
        dataset.InstanceNumber = number + 1
        dataset.ImagePositionPatient = [x, y, z - number * dataset.SliceThickness]
        dataset.save_as(folder / f"IM{number + 1:04}", enforce_file_format=True)


def uid_of(*parts: object) -> str:
    """The same for the same parts."""
    return str(generate_uid(entropy_srcs=["nodule_pl", *map(str, parts)]))
