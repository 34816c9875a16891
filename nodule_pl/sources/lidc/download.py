"""Finding the nodules of a download, in any folder layout, and remembering the work done."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from nodule_pl import REVISION
from nodule_pl.detection.nodule import check_position
from nodule_pl.errors import InputError
from nodule_pl.parallel import map_in_threads
from nodule_pl.scans.catalogue import catalogues
from nodule_pl.scans.dicom import open_dicom
from nodule_pl.scans.fingerprint import files_state
from nodule_pl.scans.folders import files_under
from nodule_pl.scans.series import Series
from nodule_pl.sources.lidc.annotations import group_marks, parse, read_marks
from nodule_pl.storage import digest, read_record, write_record

Record = dict[str, Any]


@dataclass
class Found:
    """`skipped` pairs what was left out with the reason."""

    nodules: list[Record] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)


def find_nodules(download: Path, notes: Path) -> Found:
    """The index and each scan's result are kept in `notes`, so an interrupted search resumes."""
    (catalogue,) = catalogues([download.absolute()], notes).values()
    scans = {
        series.uid: series
        for exam in catalogue.exams
        for series in reversed(exam.all_series)  # Of two stacks in one series, the better.
        if series.uid
    }
    found = Found(skipped=[(str(path), why) for path, why in catalogue.unread.items()])
    found.skipped += [(str(exam.image), why) for exam in catalogue.exams for why in exam.faults]
    readings = _readings(download.absolute(), scans, found)

    def read(uid: str) -> Record:
        xml, series = readings[uid], scans[uid]
        path = notes / f"{digest(REVISION, uid, files_state([xml, *series.files]))[:24]}.json"
        if not path.exists():
            write_record(path, _read_scan(xml, series.image))
        return read_record(path)

    for record in map_in_threads(read, sorted(readings), "Reading outlines"):
        found.nodules += record["nodules"]
        found.skipped += [(what, why) for what, why in record["skipped"]]
    found.skipped += [
        (f"series {uid} in {series.image}", "no XML file describes it")
        for uid, series in scans.items()
        if uid not in readings
    ]
    return found


def _readings(download: Path, scans: dict[str, Series], found: Found) -> dict[str, Path]:
    """One XML file for each series: by preference the one that lies beside its slices."""
    candidates: dict[str, list[Path]] = defaultdict(list)
    for file in (file for file in files_under(download) if file.suffix.lower() == ".xml"):
        try:
            series_uid, _ = parse(file)
            if series_uid not in scans:
                raise InputError(f"its series {series_uid} is not in the download")
            candidates[series_uid].append(file)
        except InputError as error:
            found.skipped.append((str(file), str(error)))
    readings = {}
    for series_uid, copies in candidates.items():
        readings[series_uid], *others = sorted(
            copies, key=lambda copy: copy.parent != scans[series_uid].image
        )
        found.skipped += [
            (str(copy), f"{readings[series_uid]} describes the same series") for copy in others
        ]
    return readings


def _read_scan(xml: Path, folder: Path) -> Record:
    series_uid, root = parse(xml)
    try:
        scan = open_dicom(folder, series_uid)
    except InputError as error:
        return {"nodules": [], "skipped": [(str(xml), str(error))]}
    marks, reasons = read_marks(root, scan)
    nodules = []
    for group in group_marks(marks):
        centre_lps_mm = np.mean([mark.centre_lps_mm for mark in group], axis=0).round(2)
        diameter_mm = round(float(np.mean([mark.diameter_mm for mark in group])), 1)
        try:
            check_position(centre_lps_mm, diameter_mm, scan)
        except InputError as error:
            reasons.append(str(error))
            continue
        nodules.append(
            {
                "patient_id": str(scan.slices[0].header.get("PatientID") or series_uid),
                "image": str(folder.resolve()),
                "series": series_uid,
                "centre_lps_mm": centre_lps_mm.tolist(),
                "diameter_mm": diameter_mm,
                "ratings": [mark.ratings for mark in group],
            }
        )
    if not nodules and not reasons:
        reasons.append("it has no nodule of 3 mm or more")
    return {"nodules": nodules, "skipped": [(str(xml), reason) for reason in reasons]}
