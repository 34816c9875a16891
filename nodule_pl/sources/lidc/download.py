"""Finding the nodules of a download, in any folder layout, and remembering the work done."""

from collections import defaultdict
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from nodule_pl import REVISION
from nodule_pl.detection.nodule import CENTRE_COLUMNS, check_position
from nodule_pl.errors import InputError
from nodule_pl.parallel import map_in_threads
from nodule_pl.scans.catalogue import catalogues
from nodule_pl.scans.dicom import open_dicom
from nodule_pl.scans.fingerprint import files_state
from nodule_pl.scans.folders import files_under
from nodule_pl.scans.series import Series
from nodule_pl.sources.lidc.annotations import group_annotations, parse, read_annotations
from nodule_pl.storage import cached
from nodule_pl.tables.problems import Row

Skip = tuple[str, str]  # What was left out, and why.


def find_nodules(download: Path, cache_dir: Path) -> tuple[list[Row], list[Skip]]:
    """The index and each scan's result are cached, so an interrupted search resumes."""
    catalogue = catalogues([download], cache_dir)[download]
    scans = {each.uid: each for exam in catalogue.exams for each in exam.all_series if each.uid}
    skips = [(str(path), why) for path, why in catalogue.unread.items()]
    skips += [(str(exam.image), why) for exam in catalogue.exams for why in exam.faults]
    readings = _readings(download, scans, skips)

    def read(uid: str) -> Any:
        xml, series = readings[uid], scans[uid]
        key = REVISION, uid, files_state([xml, *series.files])
        return cached(cache_dir, key, lambda: _read_scan(xml, series))

    nodules, uids = [], sorted(readings)
    for uid, (found, reasons) in zip(
        uids, map_in_threads(read, uids, "Reading outlines"), strict=True
    ):
        nodules += found
        skips += [(str(readings[uid]), reason) for reason in reasons]
    skips += [
        (f"series {uid} in {series.image}", "no XML file describes it")
        for uid, series in scans.items()
        if uid not in readings
    ]
    return sorted(nodules, key=itemgetter("patient_id", "series", *CENTRE_COLUMNS)), skips


def _readings(download: Path, scans: dict[str, Series], skips: list[Skip]) -> dict[str, Path]:
    """One XML file for each series: by preference the one that lies beside its slices."""
    candidates: dict[str, list[Path]] = defaultdict(list)
    for file in (file for file in files_under(download) if file.suffix.lower() == ".xml"):
        try:
            series_uid, _ = parse(file)
            if series_uid not in scans:
                raise InputError(f"its series {series_uid} is not in the download")
            candidates[series_uid].append(file)
        except InputError as error:
            skips.append((str(file), str(error)))
    readings = {}
    for series_uid, copies in candidates.items():
        readings[series_uid], *others = sorted(
            copies, key=lambda copy: copy.parent != scans[series_uid].image
        )
        skips += [
            (str(copy), f"{readings[series_uid]} describes the same series") for copy in others
        ]
    return readings


def _read_scan(xml: Path, series: Series) -> tuple[list[Row], list[str]]:
    """Its nodules, and the reasons why any are left out."""
    try:
        scan = open_dicom(series.image, series.uid)
    except InputError as error:
        return [], [str(error)]
    annotations, reasons = read_annotations(parse(xml)[1], scan)
    nodules = []
    for group in group_annotations(annotations):
        centre_lps_mm = np.mean([each.centre_lps_mm for each in group], axis=0).round(2)
        diameter_mm = round(float(np.mean([each.diameter_mm for each in group])), 1)
        try:
            check_position(centre_lps_mm, diameter_mm, scan)
        except InputError as error:
            reasons.append(str(error))
            continue
        nodules.append(
            {
                "patient_id": scan.heading.patient_id or series.uid,
                "image": str(series.image.resolve()),
                "series": series.uid,
                **dict(zip(CENTRE_COLUMNS, centre_lps_mm.tolist(), strict=True)),
                "diameter_mm": diameter_mm,
                "ratings": [each.ratings for each in group],
            }
        )
    if not nodules and not reasons:
        reasons.append("it has no nodule of 3 mm or more")
    return nodules, reasons
