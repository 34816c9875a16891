"""Short names for scans, from which their nodules and exported files are named."""

import re

from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.image_files import image_stem
from nodule_pl.scans.volumes import Scan


def title_of(scan: Scan) -> str:
    if isinstance(scan, DicomScan):
        header = scan.slices[0].header
        return study_title(str(header.get("PatientID") or ""), str(header.get("StudyDate") or ""))
    return image_stem(scan.path) or scan.path.stem


def study_title(patient_id: str, date: str) -> str:
    return "_".join(filter(None, [patient_id.strip(), re.sub(r"\D", "", date)])) or "scan"
