"""Why a report, a lesion or a study gave no nodule."""

from enum import StrEnum


class Reason(StrEnum):
    """These name no patient or file, so they can be counted and published. A detail may."""

    BAD_ROW = "its row of the sheet cannot be read"
    REPLACED = "a later version of the report replaces it"
    NO_LATEST = "the study has several reports, and nothing says which is the latest"
    CANCELLED = "the report was cancelled or retracted"
    NO_NEWS = "it is an addendum that says nothing of the lungs"
    NOT_CT = "it is the report of another modality"
    DELETED = "its report was deleted from the cohort"
    NO_KEYS = "it has no accession number and no date"
    NO_STUDY = "the export has no CT study with its accession number, or its patient and date"
    OTHER_PATIENT = "its study is of another patient"
    OTHER_DATE = "the study with its accession number is of another date"
    OTHER_ACCESSION = "the patient's CT study on that date has another accession number"
    OTHER_REPORT = "the patient's CT study of that date has another report"
    SEVERAL_STUDIES = "several studies fit it"
    NOT_ONE_TO_ONE = "the export's patients do not stand for the sheet's one to one"
    NO_LESION = "it describes no nodule, or is not in data.language"
    NOT_SEARCHED = "its scan could not be read or searched"
    GROUP = "the report singles out none of several nodules"
    NO_CLUE = "the report gives no side, size or image number"
    GAP = "its nodule may lie in slices that are missing"
    NO_FIT = "no candidate fits"
    SEVERAL_FIT = "more than one candidate fits"
    OTHER_SIDE = "the candidate that fits lies on the other side"
    DUPLICATE = "another lesion was given the same nodule"
    NO_REPORT = "no report was joined to it"
    UNREAD = "it could not be read as a CT study"

    def because(self, detail: str = "") -> str:
        """As a table's column `reason` holds it."""
        return f"{self}: {detail}" if detail else str(self)
