"""Tidy headers for highdicom, which refuses many a real one, and references to the real images."""

from typing import Any

import numpy as np
from pydicom import Dataset
from pydicom.uid import CTImageStorage
from pydicom.valuerep import DSfloat

from nodule_pl.interchange.dicom_writing import uid_of
from nodule_pl.interchange.exports.patient import REQUIRED
from nodule_pl.interchange.exports.regular_grid import EVEN_MM, RegularGrid
from nodule_pl.interchange.exports.results import Results

INHERITED = [
    *["StudyInstanceUID", "SeriesInstanceUID", "FrameOfReferenceUID", "LossyImageCompression"],
    *["LossyImageCompressionRatio", "LossyImageCompressionMethod"],
]


def _dataset(**tags: Any) -> Dataset:
    made = Dataset()
    made.update(tags)  # type: ignore[arg-type]
    return made


def stand_in(header: Dataset, **tags: Any) -> Dataset:
    """A CT image of the same series, with no patient."""
    inherited = {keyword: header.get(keyword) for keyword in INHERITED if header.get(keyword)}
    plain = {"SOPClassUID": CTImageStorage, "Modality": "CT"}
    return _dataset(**dict.fromkeys(REQUIRED) | inherited | plain | tags)


def plane_stand_ins(results: Results, grid: RegularGrid, planes: list[int]) -> list[Dataset]:
    """A single-frame image for each of those planes."""
    steps_lps_mm = results.series.geometry.plane_steps_lps_mm
    pixel_mm = np.linalg.norm(steps_lps_mm, axis=0)
    shared = {
        "Rows": grid.shape[0],
        "Columns": grid.shape[1],
        "PixelSpacing": _decimals(pixel_mm[::-1]),
        "ImageOrientationPatient": _decimals((steps_lps_mm / pixel_mm).T),
        "SliceThickness": _decimals(grid.step_mm),
        "SpacingBetweenSlices": _decimals(grid.step_mm),
    }
    return [
        stand_in(
            results.header,
            SOPInstanceUID=_uid_of_plane(plane),
            ImagePositionPatient=_decimals(grid.origins_lps_mm[plane]),
            **shared,
        )
        for plane in planes
    ]


def refer_to_real_images(seg: Dataset, results: Results, grid: RegularGrid) -> None:
    """In place of `plane_stand_ins`."""
    seg.SourceImageSequence = references_to(results)
    seg.ReferencedSeriesSequence[0].ReferencedInstanceSequence = seg.SourceImageSequence
    frames = seg.PerFrameFunctionalGroupsSequence
    if grid.shifts.any():
        # OHIF paints a frame on any image that it names, which would put it in the wrong place.
        seg.ReferencedImageSequence = seg.SourceImageSequence
        del seg.SourceImageSequence
        for frame in frames:
            frame.DerivationImageSequence = []
        return
    plane_of = {_uid_of_plane(plane): plane for plane in range(len(grid.slices))}
    references = [frame.DerivationImageSequence[0].SourceImageSequence[0] for frame in frames]
    # Two segments' frames may share one reference, so all are looked up before any is changed.
    planes = [plane_of[reference.ReferencedSOPInstanceUID] for reference in references]
    moved_mm = grid.origins_lps_mm - results.series.geometry.slice_origins_lps_mm[grid.slices]
    for reference, plane in zip(references, planes, strict=True):
        image = results.series.images[grid.slices[plane]]
        reference.update(_reference(results.header, image.uid))
        if image.frame:
            reference.ReferencedFrameNumber = image.frame
        if np.linalg.norm(moved_mm[plane]) > EVEN_MM:
            reference.SpatialLocationsPreserved = "NO"


def references_to(results: Results) -> list[Dataset]:
    """One for each file of the series."""
    uids = dict.fromkeys(image.uid for image in results.series.images)
    return [_reference(results.header, uid) for uid in uids]


def _reference(header: Dataset, uid: str) -> Dataset:
    return _dataset(ReferencedSOPClassUID=header.SOPClassUID, ReferencedSOPInstanceUID=uid)


def _uid_of_plane(number: int) -> str:
    return uid_of("stand-in", number)


def _decimals(values: Any) -> list[DSfloat]:
    """DICOM allows each 16 characters."""
    return [DSfloat(round(value, 9), auto_format=True) for value in np.ravel(values).tolist()]
