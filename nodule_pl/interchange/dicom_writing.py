"""Writing DICOM: an axial CT series, and the UIDs and text of any file of ours."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydicom import Dataset, FileMetaDataset
from pydicom.uid import CTImageStorage, ExplicitVRLittleEndian, generate_uid

from nodule_pl.scans.geometry import Array

MAKER = "nodule_pl"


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
    return str(generate_uid(entropy_srcs=[MAKER, *map(str, parts)]))


def escaped(text: str, codec: str) -> str:
    """A character that the codec lacks is written as in XML: 結 is `&#32080;`.

    So are backslashes and control characters, which DICOM does not allow in a name.
    """
    allowed = re.sub(r"[\x00-\x1f\\]", lambda found: f"&#{ord(found[0])};", text)
    return allowed.encode(codec, "xmlcharrefreplace").decode(codec)


def unescaped(text: str) -> str:
    return re.sub(r"&#(\d{1,6});", lambda found: chr(int(found[1])), text)
