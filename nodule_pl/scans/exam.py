"""One CT study, or one file with a volume."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from nodule_pl.errors import InputError
from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.image_files import image_stem
from nodule_pl.scans.series import Plane, Series
from nodule_pl.scans.volumes import Scan

NO_SERIES = "the study has no axial CT series to search"


@dataclass(frozen=True)
class Exam:
    """`image` is the file, or the folder that holds all of the study's files.

    `series` are those worth searching, best first, and `other_series` are the rest. `date` is in
    ISO form. A file has no `uid`. `faults` say which of its files could not be read.
    """

    image: Path
    title: str = ""
    uid: str = ""
    patient_id: str = ""
    accession: str = ""
    date: str = ""
    series: tuple[Series, ...] = ()
    other_series: tuple[Series, ...] = ()
    faults: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """The study's UID, or the file's path."""
        return self.uid or str(self.image)

    @property
    def all_series(self) -> tuple[Series, ...]:
        return *self.series, *self.other_series

    def with_only(self, named: str) -> Self:
        """`named` is the user's own choice of series: a UID or a number, with any #."""
        name, mark, part = named.partition("#")
        chosen = [series for series in self.all_series if name in (series.uid, series.number)]
        if not chosen:
            raise InputError(f"{self.image} has no series {named}.")
        return replace(
            self,
            series=tuple(replace(series, part=mark + part) for series in chosen),
            other_series=tuple(series for series in self.all_series if series not in chosen),
        )

    def planes(self, series_number: int | None, image_number: int, frame: str) -> list[Plane]:
        """Where an image that a report names lies, in that frame of reference.

        If the report names no series, any that is worth searching may be meant.
        """
        meant = self.series
        if series_number is not None and self.uid:
            number = str(series_number)
            meant = tuple(each for each in self.all_series if each.number.lstrip("0") == number)
        return [
            plane
            for series in meant
            if series.frame == frame or not (series.frame and frame)
            for plane in series.planes(image_number)
        ]


def title_of(scan: Scan) -> str:
    """A short name, from which nodules and exported files are named."""
    if isinstance(scan, DicomScan):
        return study_title(scan.heading.patient_id, scan.heading.date)
    return image_stem(scan.path) or scan.path.stem


def study_title(patient_id: str, date: str) -> str:
    return "_".join(filter(None, [patient_id, date.replace("-", "")])) or "scan"
