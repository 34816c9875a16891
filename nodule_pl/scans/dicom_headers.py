"""The CT slices of a file, whatever it is called, and what its header says of them."""

import errno
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np
import pydicom
from numpy.typing import NDArray
from pydicom import Dataset
from pydicom.tag import Tag
from pydicom.uid import DeflatedExplicitVRLittleEndian

from nodule_pl.scans.heading import HEADING_TAGS, Headed, Heading, as_text, text_of

# What may differ between two acquisitions of one series: in a file, and in a frame.
ACQUISITION_TAGS = [
    *["AcquisitionNumber", "TemporalPositionIdentifier", "ConvolutionKernel", "SliceThickness"],
    *["AcquisitionTime", "FrameOfReferenceUID", "ContrastBolusAgent"],
]
FRAME_ACQUISITION_TAGS = ["FrameAcquisitionNumber", "TemporalPositionIndex", "StackID"]
# Where an enhanced multi-frame file keeps what a classic one has at the top.
FUNCTIONAL_GROUPS = {
    "ImagePositionPatient": "PlanePositionSequence",
    "ImageOrientationPatient": "PlaneOrientationSequence",
    "PixelSpacing": "PixelMeasuresSequence",
    "SliceThickness": "PixelMeasuresSequence",
    "RescaleSlope": "PixelValueTransformationSequence",
    "RescaleIntercept": "PixelValueTransformationSequence",
    "RescaleType": "PixelValueTransformationSequence",
    "FrameType": "CTImageFrameTypeSequence",
    "VolumeBasedCalculationTechnique": "CTImageFrameTypeSequence",
}
# What says, beside ImageType, how an image was made.
MAKING_TAGS = ["FrameType", "VolumeBasedCalculationTechnique", "RescaleType"]
TAGS = [
    *[*HEADING_TAGS, *ACQUISITION_TAGS, *FUNCTIONAL_GROUPS, "SOPInstanceUID", "InstanceNumber"],
    *["Modality", "ImageType", "Rows", "Columns", "BitsAllocated", "NumberOfFrames"],
    *["SharedFunctionalGroupsSequence", "PerFrameFunctionalGroupsSequence"],
    *["ConcatenationFrameOffsetNumber", "PatientAge", "PatientSex", "Exposure", "ExposureTime"],
    *["XRayTubeCurrent", "Manufacturer", "ManufacturerModelName"],
]
_TAG_NUMBERS: list[Any] = [*map(Tag, TAGS)]


@dataclass(frozen=True, eq=False)
class Slice(Headed):
    """`plane` is the size, pixel spacing and orientation, which one volume's slices share.

    `frame` counts from 0 within the file, and `number` is the image number that a viewer shows.
    `is_truncated` says that the file ends before its pixels do.
    """

    file: Path
    frame: int
    uid: str
    header: Dataset
    plane: tuple[float, ...]
    origin_lps_mm: tuple[float, ...]
    slope: float
    intercept: float
    number: int | None
    acquisition: tuple[str, ...]
    is_truncated: bool

    @property
    def normal(self) -> NDArray[np.float64]:
        return _normal(self.plane[4:])

    @cached_property
    def depth_mm(self) -> float:
        return float(self.normal @ self.origin_lps_mm)

    def facts(self) -> dict[str, Any]:
        """Whose scan the header says it is, and what the paper's Tables V and VI count."""
        header = self.header
        age = re.fullmatch(r"(\d+)Y?", text_of(header, "PatientAge"))
        charge = _number(header, "XRayTubeCurrent") * _number(header, "ExposureTime") / 1000
        shared = (header.get("SharedFunctionalGroupsSequence") or [Dataset()])[0]
        reconstruction = (shared.get("CTReconstructionSequence") or [header])[0]
        return {
            "dicom_patient_id": self.heading.patient_id,
            "study_uid": self.heading.study,
            "thickness_mm": self.heading.thickness_mm or None,
            "dose_mas": _number(header, "Exposure") or charge or None,
            "contrast": "yes" if header.get("ContrastBolusAgent") else "not recorded",
            "age": int(age[1]) if age else None,
            "sex": {"M": "male", "F": "female"}.get(text_of(header, "PatientSex")),
            "manufacturer": text_of(header, "Manufacturer") or None,
            "scanner_model": text_of(header, "ManufacturerModelName") or None,
            # It may be named in several parts.
            "kernel": text_of(reconstruction, "ConvolutionKernel").replace("\\", " ") or None,
        }


def starts_as_dicom(start: bytes) -> bool:
    """Some old exports leave out the preamble, and start with their first group of tags."""
    return start[128:132] == b"DICM" or start[:2] in (b"\x02\x00", b"\x08\x00")


def ct_slices(file: Path) -> list[Slice]:
    """No slices for a scout, a DICOMDIR, another modality, or a file that is not readable DICOM."""
    with file.open("rb") as stream:
        if not starts_as_dicom(stream.read(132)):
            return []
        stream.seek(0)
        try:
            header = pydicom.dcmread(
                stream, stop_before_pixels=True, force=True, specific_tags=_TAG_NUMBERS
            )
            if header.get("Modality") != "CT" or "LOCALIZER" in text_of(header, "ImageType"):
                return []
            is_truncated = file.stat().st_size - stream.tell() < _fewest_pixel_bytes(header)
            return list(_frames(file, header, is_truncated=is_truncated))
        except Exception as error:  # pydicom has many for a damaged file, which shows as a gap.
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                raise  # The fault is the disk's or the network's, and may pass.
            return []


def _fewest_pixel_bytes(header: Dataset) -> int:
    syntax = header.file_meta.get("TransferSyntaxUID")
    if syntax == DeflatedExplicitVRLittleEndian:  # The whole file has been read.
        return 0
    if syntax and (not syntax.is_transfer_syntax or syntax.is_compressed):
        return 1
    pixels = header.Rows * header.Columns * int(header.get("NumberOfFrames") or 1)
    tag_bytes = 8 if header.original_encoding[0] else 12
    return int(tag_bytes + pixels * header.get("BitsAllocated", 16) // 8)


def _number(header: Dataset, tag: str) -> float:
    try:
        return float(text_of(header, tag))
    except ValueError:
        return 0


@lru_cache
def _normal(cosines: tuple[float, ...]) -> NDArray[np.float64]:
    return np.cross(cosines[:3], cosines[3:])


def _frames(file: Path, header: Dataset, *, is_truncated: bool) -> Iterator[Slice]:
    heading, shared = Heading.of(header), list(header.get("SharedFunctionalGroupsSequence", []))
    for frame, own in enumerate(header.get("PerFrameFunctionalGroupsSequence") or [Dataset()]):
        values: dict[str, Any] = {}
        for tag, group in FUNCTIONAL_GROUPS.items():
            places = [*(groups[group][0] for groups in [own, *shared] if groups.get(group)), header]
            values[tag] = next((place.get(tag) for place in places if tag in place), None)
        size = header.Columns, header.Rows
        plane = tuple(
            map(float, [*size, *values["PixelSpacing"], *values["ImageOrientationPatient"]])
        )
        origin = tuple(map(float, values["ImagePositionPatient"]))
        if (len(plane), len(origin)) != (10, 3) or not isfinite(sum(plane + origin)):
            raise ValueError("no position")
        columns, _, row_mm, column_mm, *_ = plane
        if not (row_mm and column_mm and (normal := _normal(plane[4:])).any()):
            raise ValueError("no extent")
        content = (own.get("FrameContentSequence") or [Dataset()])[0]
        # An enhanced volume may be split over files, whose frames are numbered on from 1.
        earlier = header.get("ConcatenationFrameOffsetNumber") or 0
        number = str(earlier + frame + 1) if own else text_of(header, "InstanceNumber")
        making = [header.get("ImageType"), *(values[tag] for tag in MAKING_TAGS)]
        yield Slice(
            heading._replace(
                image_type="\\".join(filter(None, map(as_text, making))),
                thickness_mm=float(values["SliceThickness"] or 0),
                width_mm=columns * column_mm,
                normal=tuple(normal.round(5).tolist()),
            ),
            file,
            frame,
            text_of(header, "SOPInstanceUID"),
            header,
            plane,
            origin,
            float(values["RescaleSlope"] or 1),
            float(values["RescaleIntercept"] or 0),
            int(number) if number.isdecimal() else None,
            (
                *(str(header.get(tag, "")) for tag in ACQUISITION_TAGS),
                *(str(content.get(tag, "")) for tag in FRAME_ACQUISITION_TAGS),
            ),
            is_truncated,
        )
