"""The readers' outlines in an LIDC XML file, grouped into nodules."""

from dataclasses import dataclass
from itertools import combinations
from math import dist
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial.distance import pdist

from nodule_pl.errors import InputError
from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.geometry import Array, box_centre
from nodule_pl.storage import explaining_damage

RATING_RANGES = {"margin": 5, "spiculation": 5, "lobulation": 5, "texture": 5, "calcification": 6}
# A slice is found by its id or, since some files have stale ids, by a position this close.
SAME_Z_MM = 0.1


@dataclass(frozen=True, eq=False)
class Annotation:
    """One reader's nodule of 3 mm or more. Ratings out of range are left out."""

    reader: int
    ratings: dict[str, int]
    centre_lps_mm: Array
    diameter_mm: float


def parse(path: Path) -> tuple[str, ElementTree.Element]:
    """The UID of the CT series that the file describes, and its contents."""
    with explaining_damage("it is damaged"):
        root = ElementTree.parse(path).getroot()
    series_uid = root.findtext("{*}ResponseHeader/{*}SeriesInstanceUid")
    if not root.tag.endswith("LidcReadMessage") or not series_uid:
        raise InputError("it is not an LIDC reading of a CT scan")
    return series_uid.strip(), root


def read_annotations(
    root: ElementTree.Element, scan: DicomScan
) -> tuple[list[Annotation], list[str]]:
    """The annotations, and a reason for each that had to be left out."""
    annotations, skipped = [], []
    for reader, session in enumerate(root.iterfind("{*}readingSession"), start=1):
        for nodule in session.iterfind("{*}unblindedReadNodule"):
            # A nodule under 3 mm is a single point, with no ratings.
            if not nodule.findall("{*}characteristics/*"):
                continue
            try:
                annotations.append(_annotation(reader, nodule, scan))
            except (InputError, ValueError) as error:
                skipped.append(f"reader {reader}'s {nodule.findtext('{*}noduleID')}: {error}")
    return annotations, skipped


def group_annotations(annotations: list[Annotation]) -> list[list[Annotation]]:
    """Joins the nearest first, where one's centre lies inside the other. No reader joins twice."""
    groups = DisjointSet(annotations)
    for first, other in sorted(combinations(annotations, 2), key=lambda pair: _apart_mm(*pair)):
        readers = [each.reader for each in (*groups.subset(first), *groups.subset(other))]
        radius_mm = max(first.diameter_mm, other.diameter_mm) / 2
        if _apart_mm(first, other) <= radius_mm and len({*readers}) == len(readers):
            groups.merge(first, other)
    return [sorted(group, key=annotations.index) for group in groups.subsets()]


def _apart_mm(first: Annotation, other: Annotation) -> float:
    return dist(first.centre_lps_mm, other.centre_lps_mm)


def _annotation(reader: int, nodule: ElementTree.Element, scan: DicomScan) -> Annotation:
    outlines = [
        _outline(roi, scan)
        for roi in nodule.iterfind("{*}roi")
        if roi.findtext("{*}inclusion", "").strip().upper() != "FALSE"
        and roi.find("{*}edgeMap") is not None
    ]
    diameter_mm = max((pdist(points).max(initial=0) for points in outlines), default=0)
    if diameter_mm < 1:
        raise InputError("it has no outline")
    ratings = {}
    for name, highest in RATING_RANGES.items():
        text = nodule.findtext(f"{{*}}characteristics/{{*}}{name}", "").strip()
        if text.isdigit() and 1 <= int(text) <= highest:
            ratings[name] = int(text)
    return Annotation(reader, ratings, box_centre(np.vstack(outlines)), float(diameter_mm))


def _outline(roi: ElementTree.Element, scan: DicomScan) -> Array:
    uid, z_mm = (
        roi.findtext("{*}imageSOP_UID", "").strip(),
        float(roi.findtext("{*}imageZposition") or "nan"),
    )
    by_uid = (number for number, image in enumerate(scan.slices) if image.uid == uid)
    by_z = (
        number
        for number, image in enumerate(scan.slices)
        if abs(image.origin_lps_mm[2] - z_mm) < SAME_Z_MM
    )
    if (layer := next(by_uid, next(by_z, None))) is None:
        raise InputError(f"its slice at z = {z_mm:g} is missing")
    index = [
        (float(edge.findtext("{*}xCoord", "")), float(edge.findtext("{*}yCoord", "")), layer)
        for edge in roi.iterfind("{*}edgeMap")
    ]
    return scan.geometry.to_lps_mm(np.array(index))
