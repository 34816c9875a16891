"""Giving a file of ours the patient and study of its source, exactly as the source has them.

A PACS matches on these, so nothing is corrected, and even a wrongly declared name keeps its bytes.
"""

import re

from pydicom import DataElement, Dataset, config
from pydicom.datadict import dictionary_VR
from pydicom.dataelem import RawDataElement

# Every file has these, if only empty.
REQUIRED = [
    *["PatientName", "PatientID", "PatientBirthDate", "PatientSex", "StudyDate", "StudyTime"],
    *["StudyID", "AccessionNumber", "ReferringPhysicianName"],
]
OPTIONAL = [
    *["IssuerOfPatientID", "PatientAge", "StudyDescription", "PatientIdentityRemoved"],
    *["DeidentificationMethod", "DeidentificationMethodCodeSequence"],
]
TEXT = ("PN", "SH", "LO", "ST", "LT", "UT", "UC")
UTF_8, LATIN_1 = "ISO_IR 192", "ISO_IR 100"
CODECS = {UTF_8: "utf-8", LATIN_1: "latin-1"}
# What pydicom makes of bytes that the declared character set does not explain. Latin-1 explains
# any bytes, and scanners declare it by default, so it proves nothing.
MISREAD = re.compile("[\x1b\x80-\xff\ufffd]")


def codec_for_our_text(header: Dataset) -> str:
    """UTF-8, unless converting the source's text to it might garble a name."""
    if _is_legible(header):
        return "utf-8"
    return CODECS.get(str(header.get("SpecificCharacterSet")), "ascii")


def copy_patient_and_study(header: Dataset, ours: Dataset) -> None:
    """Many a Japanese PACS knows no UTF-8, so it is used only if our own text needs it."""
    is_ascii = all(str(element.value).isascii() for element in ours.iterall() if element.VR in TEXT)
    as_bytes = is_ascii or not _is_legible(header)
    if character_set := header.get("SpecificCharacterSet") if as_bytes else UTF_8:
        ours.SpecificCharacterSet = character_set
    for keyword in [*REQUIRED, *OPTIONAL]:
        if keyword in header:
            ours.add(_copied(header, keyword, as_bytes=as_bytes))


def _is_legible(header: Dataset) -> bool:
    return not any(
        MISREAD.search(str(_copied(header, keyword, as_bytes=False).value))
        for keyword in [*REQUIRED, *OPTIONAL]
        if keyword in header
    )


def _copied(header: Dataset, keyword: str, *, as_bytes: bool) -> DataElement:
    stored, kind = header.get_item(keyword), dictionary_VR(keyword)
    value: object
    if as_bytes and kind in TEXT and isinstance(stored, RawDataElement):
        value = stored.value
    elif kind == "PN":
        value = str(header[:][keyword].value or "")
    else:
        # Through a copy, since decoding replaces the bytes that the next file needs.
        value = header[:][keyword].value
    return DataElement(keyword, kind, value, validation_mode=config.IGNORE)
