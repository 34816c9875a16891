"""What a file is that gives no CT slice: harmless company, or a sign that images are lost."""

import re
import zipfile
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path

from pydicom import Dataset
from pydicom.filereader import read_partial
from pydicom.uid import UID

from nodule_pl.scans.dicom_headers import starts_as_dicom
from nodule_pl.scans.heading import Heading, text_of
from nodule_pl.scans.image_files import image_stem


class Kind(StrEnum):
    SLICE = auto()
    VOLUME = auto()  # NIfTI, NRRD or MetaImage.
    HARMLESS = auto()
    STRAY = auto()  # Neither DICOM nor named as anything, so a lost slice only among slices.
    DAMAGED = auto()
    NO_POSITIONS = auto()
    CAPTURE = auto()  # A picture of a screen, with no position.
    ARCHIVE = auto()
    COMPRESSED = auto()  # One file on its own, as in IM0001.dcm.gz.
    LOCKED = auto()
    BROKEN_LINK = auto()


# Slicer's segmentations, and the voxels of a volume that its .hdr stands for.
NOT_SCANS = (".seg.nrrd", ".img", ".img.gz")
COMPRESSED = re.compile(r"(.*)\.(?:gz|bz2|xz|zst)|(.*\.dcm)\.zip")
ARCHIVE = re.compile(
    r".*\.(?:zipx?|7z|rar|tar|t[gx]z|tbz2?|lzh|iso)(?:\.(?:gz|bz2|xz|zst|\d+|part))?"
)
ARCHIVE_START = re.compile(rb"(?s)PK\x03\x04|7z\xbc\xaf|Rar!|\x1f\x8b\x08|.{257}ustar")
# Hidden files, those with a suffix that is not DICOM's, and the usual ones with none.
COMPANY = re.compile(
    r"\..*|.*\.(?!(?:dcm|dicom|dic|ima|img|ct)$)[a-z][a-z0-9_]{0,9}"
    r"|(?:dicomdir|dirfile|lockfile|readme|licen[cs]e|copying|notice|version|\w+sums).*"
)
SLICE_NAME = re.compile(
    r"\d{3}(?!.*\.img$)|^(?:i|im|img|image|ct|slice)?[\d._-]+$|\.(?:dcm|dicom|ima)$"
)
SCREEN = re.compile(r"LOCALIZER|SCREEN|DOSE|PROT\b")
POSITION_TAGS = ["ImagePositionPatient", "ImageOrientationPatient", "PixelSpacing"]
LAST_IMAGE_TAG = 0x0028FFFF


def kind_by_name(name: str) -> Kind:
    """If the file is not DICOM. Hidden ones are harmless, such as macOS's `._` beside each."""
    name = name.lower()
    if name.startswith("."):
        return Kind.HARMLESS
    if image_stem(Path(name)) and not name.endswith(NOT_SCANS):
        return Kind.VOLUME
    if ARCHIVE.fullmatch(name):
        return Kind.ARCHIVE
    if packed := COMPRESSED.fullmatch(name):
        inner = kind_by_name(packed[1] or packed[2])
        return Kind.HARMLESS if inner is Kind.HARMLESS or ".img" in name else Kind.COMPRESSED
    if COMPANY.fullmatch(name):
        return Kind.HARMLESS
    return Kind.DAMAGED if SLICE_NAME.search(name) else Kind.STRAY


def diagnose(file: Path) -> tuple[Kind, Heading]:
    """With as much of its header as can be read, which may say whose file it is."""
    kind, heading = kind_by_name(file.name), Heading()
    with file.open("rb") as stream:
        start = stream.read(262)
        if starts_as_dicom(start):
            kind = Kind.DAMAGED if kind is Kind.STRAY else kind
            stream.seek(0)
            with suppress(Exception):  # pydicom has many errors for a damaged file.
                header = read_partial(stream, lambda tag, *_: tag > LAST_IMAGE_TAG, force=True)
                heading = Heading.of(header)
                kind = _kind_of_dicom(header) or kind
            return kind, Heading() if kind is Kind.HARMLESS else heading
    if kind in (Kind.STRAY, Kind.DAMAGED) and ARCHIVE_START.match(start):
        kind = Kind.ARCHIVE
    return Kind.HARMLESS if kind is Kind.ARCHIVE and _is_harmless_zip(file) else kind, heading


def _kind_of_dicom(header: Dataset) -> Kind | None:
    """`None` where too little is left to say."""
    modality, image_type = text_of(header, "Modality"), text_of(header, "ImageType")
    storage = UID(header.file_meta.get("MediaStorageSOPClassUID") or text_of(header, "SOPClassUID"))
    is_ct_image = "CT Image" in storage.name
    if re.fullmatch(r"(?!CT$)[A-Z]{2,}", modality) or SCREEN.search(image_type):
        return Kind.HARMLESS
    if not is_ct_image:  # Scanners also store screens and raw data under the modality CT.
        if modality == "CT" and "Rows" in header:
            return Kind.CAPTURE if storage else Kind.NO_POSITIONS
        return Kind.HARMLESS if modality or storage.type == "SOP Class" else None
    if "Rows" not in header or "Enhanced" in storage.name or all(map(header.get, POSITION_TAGS)):
        return Kind.DAMAGED
    is_a_picture = "SECONDARY" in image_type and "AXIAL" not in image_type
    return Kind.CAPTURE if is_a_picture else Kind.NO_POSITIONS


def _is_harmless_zip(file: Path) -> bool:
    """Such as the viewer on a patient's disc."""
    try:
        with zipfile.ZipFile(file) as archive:
            names = [Path(name).name for name in archive.namelist() if not name.endswith("/")]
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False
    return {*map(kind_by_name, names)} == {Kind.HARMLESS}
