"""Giving a file of ours the patient and study of its source, exactly as the source has them.

A PACS matches on these, so nothing is corrected, and even a wrongly declared name keeps its bytes.
"""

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
UTF_8 = "ISO_IR 192"


def copy_patient_and_study(header: Dataset, ours: Dataset) -> None:
    """Many a Japanese PACS knows no UTF-8, so it is used only if our own text needs it."""
    is_ascii = all(str(element.value).isascii() for element in ours.iterall() if element.VR in TEXT)
    if character_set := header.get("SpecificCharacterSet") if is_ascii else UTF_8:
        ours.SpecificCharacterSet = character_set
    for keyword in [*REQUIRED, *OPTIONAL]:
        if keyword in header:
            ours.add(_copied(header, keyword, as_bytes=is_ascii))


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
