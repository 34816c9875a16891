"""What the files of a folder say of their slices, whatever they are called."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pydicom
from numpy.typing import NDArray
from pydicom import Dataset
from pydicom.multival import MultiValue

# What may differ between two acquisitions of one series: in a file, and in a frame.
ACQUISITION_TAGS = [
    *["AcquisitionNumber", "TemporalPositionIdentifier", "ConvolutionKernel", "SliceThickness"],
    *["AcquisitionTime", "FrameOfReferenceUID", "ContrastBolusAgent"],
]
FRAME_ACQUISITION_TAGS = ["FrameAcquisitionNumber", "TemporalPositionIndex", "StackID"]
TAGS = [
    *["SeriesInstanceUID", "SeriesNumber", "SeriesDescription", "SOPInstanceUID", "Modality"],
    *["ImageType", "Rows", "Columns", "NumberOfFrames", "SliceThickness", "PixelSpacing"],
    *["ImagePositionPatient", "ImageOrientationPatient", "RescaleSlope", "RescaleIntercept"],
    *["SharedFunctionalGroupsSequence", "PerFrameFunctionalGroupsSequence"],
    *["PatientID", "PatientAge", "PatientSex", "ContrastBolusAgent", "Exposure"],
    *["XRayTubeCurrent", "ExposureTime", "StudyInstanceUID", "StudyDate", "AccessionNumber"],
    *[
        "InstanceNumber",
        "BodyPartExamined",
        "Manufacturer",
        "ManufacturerModelName",
        *ACQUISITION_TAGS,
    ],
]
# Where an enhanced multi-frame file keeps what a classic one has at the top.
FUNCTIONAL_GROUPS = {
    "ImagePositionPatient": "PlanePositionSequence",
    "ImageOrientationPatient": "PlaneOrientationSequence",
    "PixelSpacing": "PixelMeasuresSequence",
    "SliceThickness": "PixelMeasuresSequence",
    "RescaleSlope": "PixelValueTransformationSequence",
    "RescaleIntercept": "PixelValueTransformationSequence",
}


@dataclass(frozen=True)
class Slice:
    """`plane` is the size, pixel spacing and orientation, which one volume's slices share."""

    file: Path
    frame: int
    uid: str
    series_uid: str
    header: Dataset
    plane: tuple[float, ...]
    origin_lps_mm: tuple[float, ...]
    thickness_mm: float | None
    slope: float
    intercept: float
    number: int | None
    acquisition: tuple[str, ...]

    @property
    def normal(self) -> NDArray[np.float64]:
        return np.cross(self.plane[4:7], self.plane[7:10])

    @cached_property
    def depth_mm(self) -> float:
        return float(self.normal @ self.origin_lps_mm)


def scanner_of(header: Dataset) -> dict[str, str | None]:
    """What made the image. A kernel may be named in several parts, as in `I70f\\2`."""
    shared = (header.get("SharedFunctionalGroupsSequence") or [Dataset()])[0]
    kernel = (shared.get("CTReconstructionSequence") or [header])[0].get("ConvolutionKernel")
    named = {
        "manufacturer": header.get("Manufacturer"),
        "scanner_model": header.get("ManufacturerModelName"),
        "kernel": " ".join(kernel) if isinstance(kernel, MultiValue) else kernel,
    }
    return {name: str(value or "").strip() or None for name, value in named.items()}


def files_under(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file())


def ct_slices(file: Path) -> list[Slice]:
    """No slices for a scout, a DICOMDIR, another modality, or a file that is not readable DICOM."""
    with file.open("rb") as stream:
        start = stream.read(132)
        # Some old exports leave out the preamble, and start with their first group of tags.
        if start[128:] != b"DICM" and start[:2] not in (b"\x02\x00", b"\x08\x00"):
            return []
        stream.seek(0)
        try:
            header = pydicom.dcmread(
                stream, stop_before_pixels=True, force=True, specific_tags=[*TAGS]
            )
            is_ct = header.get("Modality") == "CT" and "LOCALIZER" not in header.get(
                "ImageType", ""
            )
            return list(_frames(file, header)) if is_ct else []
        except Exception:  # pydicom has many errors for a damaged file. Its slice shows as a gap.
            return []


def _frames(file: Path, header: Dataset) -> Iterator[Slice]:
    shared = list(header.get("SharedFunctionalGroupsSequence", []))
    for frame, own in enumerate(header.get("PerFrameFunctionalGroupsSequence") or [Dataset()]):
        values: dict[str, Any] = {}
        for tag, group in FUNCTIONAL_GROUPS.items():
            places = [*(groups[group][0] for groups in [own, *shared] if groups.get(group)), header]
            values[tag] = next((place.get(tag) for place in places if tag in place), None)
        plane = (
            header.Columns,
            header.Rows,
            *values["PixelSpacing"],
            *values["ImageOrientationPatient"],
        )
        content = (own.get("FrameContentSequence") or [Dataset()])[0]
        number = str(frame if own else header.get("InstanceNumber"))
        yield Slice(
            file,
            frame,
            str(header.get("SOPInstanceUID", file)),
            str(header.get("SeriesInstanceUID", "")),
            header,
            tuple(map(float, plane)),
            tuple(map(float, values["ImagePositionPatient"])),
            float(values["SliceThickness"] or 0) or None,
            float(values["RescaleSlope"] or 1),
            float(values["RescaleIntercept"] or 0),
            int(number) if number.isdecimal() else None,
            (
                *(str(header.get(tag, "")) for tag in ACQUISITION_TAGS),
                *(str(content.get(tag, "")) for tag in FRAME_ACQUISITION_TAGS),
            ),
        )
