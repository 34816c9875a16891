"""Tidy headers for highdicom, which refuses many a real one, and references to the real images."""

from typing import Any

import numpy as np
from pydicom import Dataset
from pydicom.uid import CTImageStorage
from pydicom.valuerep import DSfloat

from nodule_pl.interchange.dicom_writing import uid_of
from nodule_pl.interchange.exports.patient import REQUIRED
from nodule_pl.interchange.exports.source_series import SourceSeries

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


def slice_stand_ins(header: Dataset, series: SourceSeries, slices: list[int]) -> list[Dataset]:
    """A single-frame image for each slice, placed by the geometry that was scored."""
    geometry = series.geometry
    pixel_mm = np.linalg.norm(geometry.plane_steps_lps_mm, axis=0)
    intervals_mm = geometry.slice_intervals_mm()
    shared = {
        "Columns": geometry.size[0],
        "Rows": geometry.size[1],
        "PixelSpacing": _decimals(pixel_mm[::-1]),
        "ImageOrientationPatient": _decimals((geometry.plane_steps_lps_mm / pixel_mm).T),
        "SliceThickness": _decimals(series.thickness_mm),
        "SpacingBetweenSlices": _decimals(
            np.median(intervals_mm) if len(intervals_mm) else series.thickness_mm
        ),
    }
    return [
        stand_in(
            header,
            SOPInstanceUID=_uid_of_slice(number),
            ImagePositionPatient=_decimals(geometry.slice_origins_lps_mm[number]),
            **shared,
        )
        for number in slices
    ]


def refer_to_real_images(seg: Dataset, header: Dataset, series: SourceSeries) -> None:
    """In place of `slice_stand_ins`."""
    real = {_uid_of_slice(number): image for number, image in enumerate(series.images)}
    references = [
        frame.DerivationImageSequence[0].SourceImageSequence[0]
        for frame in seg.PerFrameFunctionalGroupsSequence
    ]
    # Two segments' frames may share one reference, so all are looked up before any is changed.
    images = [real[reference.ReferencedSOPInstanceUID] for reference in references]
    for reference, image in zip(references, images, strict=True):
        reference.update(_reference(header, image.uid))
        if image.frame:
            reference.ReferencedFrameNumber = image.frame
    seg.SourceImageSequence = references_to(header, series)
    seg.ReferencedSeriesSequence[0].ReferencedInstanceSequence = seg.SourceImageSequence


def references_to(header: Dataset, series: SourceSeries) -> list[Dataset]:
    """One for each of its files."""
    return [_reference(header, uid) for uid in dict.fromkeys(image.uid for image in series.images)]


def _reference(header: Dataset, uid: str) -> Dataset:
    return _dataset(ReferencedSOPClassUID=header.SOPClassUID, ReferencedSOPInstanceUID=uid)


def _uid_of_slice(number: int) -> str:
    return uid_of("stand-in", number)


def _decimals(values: Any) -> list[DSfloat]:
    """DICOM allows each 16 characters."""
    return [DSfloat(round(value, 9), auto_format=True) for value in np.ravel(values).tolist()]
