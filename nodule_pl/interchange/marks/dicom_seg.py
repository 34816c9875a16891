"""The segments of a DICOM SEG: binary, fractional or a label map."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import highdicom
import numpy as np
from highdicom.seg import Segmentation
from numpy.typing import NDArray

from nodule_pl.errors import InputError
from nodule_pl.interchange.marks.mark import Mark, Place
from nodule_pl.interchange.marks.regions import region_places
from nodule_pl.scans.geometry import Geometry

# Empty frames are usually left out, and slices may be uneven. So frames are neighbours unless they
# lie further apart than both this many slices and this many millimetres.
GAP_SLICES, GAP_MM = 1.5, 5.1


def read_segments(path: Path) -> list[Mark]:
    with _explaining_failure(path):
        seg = highdicom.seg.segread(path)
        labels = {int(one.SegmentNumber): one.get("SegmentLabel") for one in seg.SegmentSequence}
        background = seg.get("PixelPaddingValue", 0)
    return [
        Mark(str(label or ""), number, partial(_places, seg, number, path))
        for number, label in labels.items()
        if number != background
    ]


def _places(seg: Segmentation, number: int, path: Path) -> list[Place]:
    with _explaining_failure(path):
        planes = {
            frame: plane
            for frame in range(seg.number_of_frames)
            if (plane := _plane(seg, frame, number)) is not None and plane.any()
        }
        if not planes:
            return []
        return region_places(*_stacked(seg, planes), path)


def _plane(seg: Segmentation, frame: int, number: int) -> NDArray[np.bool_] | None:
    """`None` for a frame of another segment."""
    if seg.SegmentationType == "LABELMAP":
        return np.asarray(seg.get_stored_frame(frame + 1) == number)
    if _group(seg, frame, "SegmentIdentificationSequence").ReferencedSegmentNumber != number:
        return None
    return np.asarray(seg.get_stored_frame(frame + 1) > seg.get("MaximumFractionalValue", 1) / 2)


def _stacked(
    seg: Segmentation, planes: dict[int, NDArray[np.bool_]]
) -> tuple[NDArray[np.bool_], Geometry]:
    """In order along their normal, with an empty plane in each gap."""
    first = min(planes)
    measures = _group(seg, first, "PixelMeasuresSequence")
    cosines = np.reshape(
        _group(seg, first, "PlaneOrientationSequence").ImageOrientationPatient, (2, 3)
    )
    normal = np.cross(*cosines)
    slice_mm = max(
        float(measures.get(tag) or 1) for tag in ("SpacingBetweenSlices", "SliceThickness")
    )
    positions = {
        frame: np.array(_group(seg, frame, "PlanePositionSequence").ImagePositionPatient, float)
        for frame in planes
    }
    stack: list[NDArray[np.bool_]] = []
    origins: list[NDArray[np.float64]] = []
    for frame in sorted(planes, key=lambda frame: positions[frame] @ normal):
        origin = positions[frame]
        if origins and (origin - origins[-1]) @ normal > max(GAP_SLICES * slice_mm, GAP_MM):
            stack.append(np.zeros_like(planes[frame]))
            origins.append((origin + origins[-1]) / 2)
        stack.append(planes[frame])
        origins.append(origin)
    steps = cosines.T * np.array(measures.PixelSpacing, float)[::-1]
    geometry = Geometry((seg.Columns, seg.Rows), steps, np.array(origins), normal * slice_mm)
    return np.stack(stack), geometry


def _group(seg: Segmentation, frame: int, name: str) -> Any:
    """The frame's own functional group, or else the shared one."""
    own = seg.PerFrameFunctionalGroupsSequence[frame]
    return (own.get(name) or seg.SharedFunctionalGroupsSequence[0][name])[0]


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except (InputError, PermissionError):
        raise
    except Exception as error:  # pydicom and highdicom have many errors for a damaged file.
        raise InputError(
            f"{path} cannot be read as a whole DICOM SEG. Export the segmentation again."
        ) from error
