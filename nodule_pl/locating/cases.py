"""A report's lesions, and the scans in which they may be found."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from nodule_pl.detection.search import SERIES_TRIED, Source
from nodule_pl.locating.clues import Clues, Plane
from nodule_pl.scans.dicom_index import Archive, Series
from nodule_pl.scans.image_files import files_of
from nodule_pl.scans.series_choice import AXIAL_FROM, best_first
from nodule_pl.scans.volumes import open_scan
from nodule_pl.text.labeller import Lesion

NO_SERIES = "the study has no axial CT series to search"


@dataclass(frozen=True)
class Reported:
    """`number` counts from 1, the main lesion. `planes` has each with its frame of reference."""

    number: int
    read: Lesion
    opacity: str | None
    sentences: str
    planes: list[tuple[str, Plane]] = field(default_factory=list)

    def clues(self, frame: str) -> Clues:
        planes = tuple(
            plane
            for its_frame, plane in self.planes
            if not (its_frame and frame) or its_frame == frame
        )
        return Clues(self.read.place, self.read.size_mm, self.opacity, planes)


@dataclass(frozen=True)
class Case:
    """`sources` are best first, with their `frames` of reference. With none, there is a `fault`."""

    report_id: str
    patient_id: str
    lesions: list[Reported]
    sources: list[Source] = field(default_factory=list)
    frames: list[str] = field(default_factory=list)
    fault: str = ""


def in_study(
    case: Case, archive: Archive, place: Path, study: list[Series], named: str = ""
) -> Case:
    """`named` is the user's own choice of series: a UID or a number, with any #."""
    name, mark, part = named.partition("#")
    chosen = [one for one in study if name in (one.uid, one.number)] if named else best_first(study)
    if not chosen:
        return Case(
            case.report_id,
            case.patient_id,
            case.lesions,
            fault=f"{place} has no series {named}" if named else NO_SERIES,
        )
    chosen = chosen[:SERIES_TRIED]
    for lesion in case.lesions:
        lesion.planes.extend(
            _dicom_planes(lesion.read, archive, place, study, chosen[0] if named else None)
        )
    sources = [
        Source(place, tuple(archive.files_of(one, place)), one.uid + mark + part) for one in chosen
    ]
    return Case(
        case.report_id, case.patient_id, case.lesions, sources, [one.frame for one in chosen]
    )


def in_file(case: Case, image: Path) -> Case:
    """A file keeps no image numbers, so they count from 1 at the head."""
    geometry = open_scan(image).geometry
    steps = np.column_stack([geometry.plane_steps_lps_mm, geometry.lone_step_lps_mm])
    axis = int(np.argmax(np.abs(steps[2]) / np.linalg.norm(steps, axis=0)))
    normal = np.cross(*np.delete(steps, axis, axis=1).T)
    normal /= np.linalg.norm(normal)
    for lesion in case.lesions:
        number, count = lesion.read.measured.image_number, geometry.size[axis]
        if number and number <= count:
            index = np.eye(3)[axis] * (count - number if steps[2, axis] > 0 else number - 1)
            plane = Plane(
                tuple(normal),
                float(normal @ geometry.to_lps_mm(index)),
                abs(float(normal @ steps[:, axis])),
            )
            lesion.planes.append(("", plane))
    return Case(
        case.report_id, case.patient_id, case.lesions, [Source(image, tuple(files_of(image)))], [""]
    )


def _dicom_planes(
    lesion: Lesion, archive: Archive, place: Path, study: list[Series], named: Series | None
) -> list[tuple[str, Plane]]:
    """In the series that the report names. If it names none, any axial one may be meant."""
    image, number = lesion.measured.image_number, lesion.measured.series_number
    if image is None:
        return []
    if number is None:
        meant = [
            one
            for one in study
            if one.upright >= AXIAL_FROM and (one == named or one in best_first(study))
        ]
    else:
        meant = [one for one in study if one.number.lstrip("0") == str(number)]
    return [
        (one.frame, Plane((x, y, z), depth_mm, one.thickness_mm or one.spacing_mm))
        for one in meant
        for x, y, z, depth_mm in archive.images(one, place, image)
    ]
