"""What a user can tell us about their tables."""

import codecs
import re
import unicodedata

from pydantic import field_validator

from nodule_pl.labels.label_set import LabelSet
from nodule_pl.labels.lung import LUNG_NODULE
from nodule_pl.settings import Settings


class TableFormat(Settings):
    """`columns` maps our name for a column to the user's heading, or to several headings.

    `dicom_ids` says whether the patient and study ids in DICOM headers mean anything, and
    `label_set` which columns hold labels.
    """

    encoding: str | None = None
    columns: dict[str, str | list[str]] = {}  # noqa: RUF012
    dicom_ids: bool = True
    label_set: LabelSet = LUNG_NODULE

    @field_validator("encoding")
    @classmethod
    def _known(cls, name: str | None) -> str | None:
        try:
            return name and codecs.lookup(name).name
        except LookupError:
            raise ValueError("name an encoding, such as utf-8, cp932 or euc_jp") from None

    def name_of(self, heading: str) -> str:
        """`Nodule ID` and `nodule-id` both name the column `nodule_id`."""
        return self.maps(heading) or folded(heading)

    @property
    def sections(self) -> list[str]:
        """The headings of the columns that make up one `text`, if there are several."""
        listed = (theirs for ours, theirs in self.columns.items() if folded(ours) == "text")
        return next((theirs for theirs in listed if not isinstance(theirs, str)), [])

    def maps(self, heading: str) -> str | None:
        """Our name for the column, if `columns` gives it one."""
        for ours, theirs in self.columns.items():
            if folded(heading) in map(folded, [theirs] if isinstance(theirs, str) else theirs):
                return folded(ours)
        return None


AS_FOUND = TableFormat()
# For files that we wrote ourselves.
OUR_FORMAT = TableFormat(encoding="utf-8")


def folded(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", heading).strip().lower())
