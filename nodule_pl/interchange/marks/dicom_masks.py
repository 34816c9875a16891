"""Opening a DICOM SEG or RTSTRUCT, and checking that it was drawn on the scan at hand."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from pydicom import Dataset, dcmread
from pydicom.dataelem import RawDataElement
from pydicom.misc import is_dicom

from nodule_pl.errors import InputError
from nodule_pl.interchange.marks.dicom_seg import origin_lps_mm, read_segments
from nodule_pl.interchange.marks.mark import Mark
from nodule_pl.interchange.marks.regions import GAP_MM
from nodule_pl.interchange.marks.rtstruct import read_rois
from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.volumes import Scan
from nodule_pl.storage import explaining_damage

# Where a mask names its study, its frame of reference and its source series.
SOURCE_TAGS = [
    *["StudyInstanceUID", "FrameOfReferenceUID", "ReferencedSeriesSequence"],
    *["ReferencedFrameOfReferenceSequence", "StructureSetROISequence"],
]
UNDEFINED_LENGTH = 0xFFFFFFFF
DAMAGED = "{} cannot be read as a whole DICOM SEG or RTSTRUCT. Export it again."


def is_dicom_mask(path: Path) -> bool:
    """Many an RTSTRUCT lacks the preamble by which DICOM is known."""
    return path.suffix.lower() == ".dcm" or is_dicom(path)


def read_dicom_mask(path: Path) -> list[Mark]:
    with explaining_damage(DAMAGED.format(path)):
        mask = dcmread(path, force=True)
        if any(map(_is_cut_short, mask.values())):
            raise EOFError
        if "SegmentSequence" in mask:
            marks = read_segments(mask, path)
        elif "StructureSetROISequence" in mask:
            marks = read_rois(mask, path)
        else:
            raise InputError(f"{path} is neither a DICOM SEG nor an RTSTRUCT. Name one of those.")
    explaining = explaining_damage(DAMAGED.format(path))
    return [replace(mark, places=explaining(mark.places)) for mark in marks]


def check_source(path: Path, scan: Scan) -> None:
    """Only DICOM says what it was drawn on. A UID that either side lacks is not compared."""
    if not (isinstance(scan, DicomScan) and is_dicom_mask(path)):
        return
    with explaining_damage(DAMAGED.format(path)):
        mask = dcmread(path, stop_before_pixels=True, force=True)
        if problem := _other_source(mask, scan):
            raise InputError(
                f"{path} belongs to another {problem} than {scan.name}. Name its own scan, "
                "or give the position as coordinates."
            )
        if _contradicts_itself(mask, scan):
            raise InputError(
                f"the frames of {path} lie away from the images that they name. "
                "Export it again, as a label map."
            )


def _other_source(mask: Dataset, scan: DicomScan) -> str:
    """An RTSTRUCT may be filed in a study of its own, and name the scan's as its source."""
    named = Dataset({mask[tag].tag: mask[tag] for tag in SOURCE_TAGS if tag in mask})
    uids = {element.value: element.keyword for element in named.iterall() if element.VR == "UI"}
    study, frame = scan.heading.study, scan.heading.frame
    if study and mask.get("StudyInstanceUID") and study not in uids:
        return "study"
    frames = [uid for uid, keyword in uids.items() if uid and "FrameOfReference" in keyword]
    if frame and frames and frame not in frames and scan.heading.series not in uids:
        return "frame of reference"
    return ""


def _contradicts_itself(seg: Dataset, scan: DicomScan) -> bool:
    """OHIF mirrors the positions in a binary SEG, where it shows the slices from the feet."""
    images = {image.uid: image for image in scan.slices}
    if len(images) < len(scan.slices):  # The UID of a multi-frame file names no one slice.
        return False
    for frame, groups in enumerate(seg.get("PerFrameFunctionalGroupsSequence", [])):
        uids = [tag.value for tag in groups.iterall() if tag.keyword == "ReferencedSOPInstanceUID"]
        if len(uids) == 1 and (image := images.get(uids[0])):
            away_mm = np.abs(origin_lps_mm(seg, frame) @ image.normal - image.depth_mm)
            if away_mm > GAP_MM:
                return True
    return False


def _is_cut_short(element: object) -> bool:
    """pydicom reads what there is of a file, and half an outline would pass for a whole one."""
    return (
        isinstance(element, RawDataElement)
        and len(element.value or b"") < element.length != UNDEFINED_LENGTH
    )
