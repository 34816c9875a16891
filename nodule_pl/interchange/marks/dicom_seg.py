"""The segments of a DICOM SEG: binary, fractional or a label map."""

from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pydicom import Dataset
from pydicom.encaps import get_frame
from pydicom.pixels import pixel_array
from pydicom.uid import RLELossless

from nodule_pl.interchange.dicom_writing import MAKER, unescaped
from nodule_pl.interchange.marks.mark import Mark, Place
from nodule_pl.interchange.marks.regions import region_places, stacked
from nodule_pl.scans.geometry import Array

RLE_HEADER_BYTES = 64


def read_segments(seg: Dataset, path: Path) -> list[Mark]:
    return [
        Mark(_name_of(segment, seg), number, partial(_places, seg, number, path))
        for segment in seg.SegmentSequence
        if (number := int(segment.SegmentNumber)) != seg.get("PixelPaddingValue", 0)
    ]


def origin_lps_mm(seg: Dataset, frame: int) -> Array:
    return np.array(_group(seg, frame, "PlanePositionSequence").ImagePositionPatient, float)


def _name_of(segment: Dataset, seg: Dataset) -> str:
    """Our own labels may be cut short, so the whole name is in the tracking id."""
    if seg.get("Manufacturer") == MAKER and "TrackingID" in segment:
        return unescaped(segment.TrackingID)
    return str(segment.get("SegmentLabel") or "")


def _places(seg: Dataset, number: int, path: Path) -> list[Place]:
    planes = {
        frame: plane
        for frame in range(len(seg.PerFrameFunctionalGroupsSequence))
        if (plane := _plane(seg, frame, number)) is not None and plane.any()
    }
    if not planes:
        return []
    measures = _group(seg, min(planes), "PixelMeasuresSequence")
    cosines = _group(seg, min(planes), "PlaneOrientationSequence").ImageOrientationPatient
    steps = np.reshape(cosines, (2, 3)).T * np.array(measures.PixelSpacing, float)[::-1]
    slice_mm = max(
        float(measures.get(tag) or 1) for tag in ("SpacingBetweenSlices", "SliceThickness")
    )
    placed = [(origin_lps_mm(seg, frame), plane) for frame, plane in planes.items()]
    return region_places(*stacked(placed, steps, slice_mm), path)


def _plane(seg: Dataset, frame: int, number: int) -> NDArray[np.bool_] | None:
    """`None` for a frame of another segment."""
    if seg.SegmentationType == "LABELMAP":
        return np.asarray(_pixels(seg, frame) == number)
    if _group(seg, frame, "SegmentIdentificationSequence").ReferencedSegmentNumber != number:
        return None
    return np.asarray(_pixels(seg, frame) > seg.get("MaximumFractionalValue", 1) / 2)


def _pixels(seg: Dataset, frame: int) -> NDArray[Any]:
    """Single bits are unpacked here, since writers pack them in ways that pydicom cannot read."""
    syntax, count = seg.file_meta.TransferSyntaxUID, seg.NumberOfFrames
    size = seg.Rows * seg.Columns
    if seg.BitsAllocated == 1 and syntax == RLELossless:
        runs = get_frame(seg.PixelData, frame, number_of_frames=count)[RLE_HEADER_BYTES:]
        try:  # A byte for each pixel.
            pixels = _run_length_decoded(runs, size)
        except ValueError:
            pixels = _bits(_run_length_decoded(runs, ceil(size / 8)), 0, size)
    elif seg.BitsAllocated == 1 and not syntax.is_encapsulated:
        # The standard runs the frames together, but OHIF starts each on a new byte.
        is_padded = len(seg.PixelData) > 2 * ceil(count * size / 16)
        stride = 8 * ceil(size / 8) if is_padded else size
        pixels = _bits(np.frombuffer(seg.PixelData, np.uint8), frame * stride, size)
    else:
        pixels = pixel_array(seg, index=frame)
    return pixels.reshape(seg.Rows, seg.Columns)


def _run_length_decoded(runs: bytes, length: int) -> NDArray[np.uint8]:
    return np.asarray(Image.frombytes("L", (length, 1), runs, "packbits", "L")).ravel()


def _bits(packed: NDArray[np.uint8], first: int, count: int) -> NDArray[np.uint8]:
    bits = np.unpackbits(packed[first // 8 : ceil((first + count) / 8)], bitorder="little")
    return bits[first % 8 :][:count]


def _group(seg: Dataset, frame: int, name: str) -> Any:
    """The frame's own functional group, or else the shared one."""
    own = seg.PerFrameFunctionalGroupsSequence[frame]
    return (own.get(name) or seg.SharedFunctionalGroupsSequence[0][name])[0]
