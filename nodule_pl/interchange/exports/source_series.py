"""What a DICOM export needs to know of the series that it refers to."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import pydicom
from pydicom import Dataset
from pydicom.uid import CTImageStorage

from nodule_pl.errors import InputError
from nodule_pl.interchange.dicom_writing import uid_of
from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.geometry import Geometry


class Image(NamedTuple):
    """`frame` counts from 1, and only in a multi-frame file."""

    uid: str
    frame: int | None


@dataclass(frozen=True)
class SourceSeries:
    """It has an image for each slice of `geometry`, and is small enough to keep for every scan."""

    name: str
    file: Path
    geometry: Geometry
    images: list[Image]

    @classmethod
    def of(cls, scan: DicomScan) -> Self:
        images = [
            Image(
                image.uid,
                image.frame + 1 if "PerFrameFunctionalGroupsSequence" in image.header else None,
            )
            for image in scan.slices
        ]
        return cls(scan.name, scan.slices[0].file, scan.geometry, images)

    def read_header(self) -> Dataset:
        """Of one of its files, with a class and a frame of reference even if that has none."""
        header = pydicom.dcmread(self.file, stop_before_pixels=True, force=True)
        absent = [tag for tag in ("StudyInstanceUID", "SeriesInstanceUID") if not header.get(tag)]
        if absent or not all(image.uid for image in self.images):
            raise InputError(
                f"{self.name} has no {[*absent, 'SOPInstanceUID'][0]}, so nothing can refer to it. "
                "Export it again, with its UIDs kept or replaced."
            )
        if not header.get("SOPClassUID"):
            header.SOPClassUID = CTImageStorage
        if not header.get("FrameOfReferenceUID"):
            header.FrameOfReferenceUID = uid_of(header.SeriesInstanceUID, "frame of reference")
        return header
