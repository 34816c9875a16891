"""What the files of a folder say of their slices, whatever they are called."""

import errno
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np
import pydicom
from numpy.typing import NDArray
from pydicom import Dataset
from pydicom.multival import MultiValue
from pydicom.tag import Tag
from pydicom.uid import DeflatedExplicitVRLittleEndian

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
    *["InstanceNumber", "BodyPartExamined", "Manufacturer", "ManufacturerModelName"],
    *["ConcatenationFrameOffsetNumber", "RescaleType", "VolumeBasedCalculationTechnique"],
    *["BitsAllocated", *ACQUISITION_TAGS],
]
_TAG_NUMBERS: list[Any] = [*map(Tag, TAGS)]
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
FREE_TEXT_TAGS = ["PatientID", "AccessionNumber", "SeriesDescription"]
# Bytes that European text, with its single accented letters, does not have.
MULTIBYTE = re.compile(rb"\x1b|[\x80-\x9f]|[\x80-\xff]{2}")


@dataclass(frozen=True)
class Slice:
    """`plane` is the size, pixel spacing and orientation, which one volume's slices share.

    `frame` counts from 0 within the file, and `number` is the image number that a viewer shows.
    `is_truncated` says that the file ends before its pixels do.
    """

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
    image_type: str
    is_truncated: bool

    @property
    def normal(self) -> NDArray[np.float64]:
        return _normal(self.plane[4:10])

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


def text_of(header: Dataset, tag: str) -> str:
    """Empty if it is absent or damaged."""
    try:
        return _text(header.get(tag))
    except Exception:  # pydicom parses a value only now, and has many errors.
        return ""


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
            decode_undeclared(header)
            is_truncated = file.stat().st_size - stream.tell() < _fewest_pixel_bytes(header)
            return list(_frames(file, header, is_truncated=is_truncated))
        except Exception as error:  # pydicom has many for a damaged file, which shows as a gap.
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                raise  # The fault is the disk's or the network's, and may pass.
            return []


def decode_undeclared(header: Dataset) -> None:
    """Japanese equipment often writes its own characters, and declares none or the default."""
    if text_of(header, "SpecificCharacterSet") not in ("", "ISO_IR 6", "ISO_IR 100"):
        return
    for tag in FREE_TEXT_TAGS:
        raw = header.get_item(tag).value if tag in header else None
        if isinstance(raw, bytes) and MULTIBYTE.search(raw):
            for encoding in ("iso2022_jp_ext", "utf-8", "cp932"):
                with suppress(UnicodeDecodeError):
                    header[tag].value = raw.decode(encoding).rstrip("\0 ")
                    break


def _fewest_pixel_bytes(header: Dataset) -> int:
    syntax = header.file_meta.get("TransferSyntaxUID")
    if syntax == DeflatedExplicitVRLittleEndian:  # The whole file has been read.
        return 0
    if syntax and (not syntax.is_transfer_syntax or syntax.is_compressed):
        return 1
    pixels = header.Rows * header.Columns * int(header.get("NumberOfFrames") or 1)
    tag_bytes = 8 if header.original_encoding[0] else 12
    return int(tag_bytes + pixels * header.get("BitsAllocated", 16) // 8)


def _text(value: object) -> str:
    if isinstance(value, MultiValue):
        return "\\".join(map(str, value))
    return "" if value is None else str(value).strip()


@lru_cache
def _normal(cosines: tuple[float, ...]) -> NDArray[np.float64]:
    return np.cross(cosines[:3], cosines[3:])


def _frames(file: Path, header: Dataset, *, is_truncated: bool) -> Iterator[Slice]:
    shared = list(header.get("SharedFunctionalGroupsSequence", []))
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
        content = (own.get("FrameContentSequence") or [Dataset()])[0]
        # An enhanced volume may be split over files, whose frames are numbered on from 1.
        earlier = header.get("ConcatenationFrameOffsetNumber") or 0
        number = str(earlier + frame + 1) if own else text_of(header, "InstanceNumber")
        making = [header.get("ImageType"), *(values[tag] for tag in MAKING_TAGS)]
        yield Slice(
            file,
            frame,
            str(header.get("SOPInstanceUID", file)),
            str(header.get("SeriesInstanceUID", "")),
            header,
            plane,
            origin,
            float(values["SliceThickness"] or 0) or None,
            float(values["RescaleSlope"] or 1),
            float(values["RescaleIntercept"] or 0),
            int(number) if number.isdecimal() else None,
            (
                *(str(header.get(tag, "")) for tag in ACQUISITION_TAGS),
                *(str(content.get(tag, "")) for tag in FRAME_ACQUISITION_TAGS),
            ),
            "\\".join(filter(None, map(_text, making))),
            is_truncated,
        )
