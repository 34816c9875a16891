"""What a DICOM header says of its patient, study and series, read once and as plain text."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeVar

from pydicom import Dataset
from pydicom.multival import MultiValue

# The least share of an axial slice's normal that points between feet and head.
AXIAL_FROM = 0.85
# Dates at or beyond these are what anonymisers write for none.
NO_DATES = date(1900, 1, 1), date(9999, 1, 1)
FREE_TEXT_TAGS = ["PatientID", "AccessionNumber", "SeriesDescription"]
# Bytes that European text, with its single accented letters, does not have.
MULTIBYTE = re.compile(rb"\x1b|[\x80-\x9f]|[\x80-\xff]{2}")
# For the first fields of a heading.
HEADING_TAGS = [
    *["StudyInstanceUID", "PatientID", "SeriesInstanceUID", "AccessionNumber", "StudyDate"],
    *["SeriesNumber", "SeriesDescription", "BodyPartExamined", "FrameOfReferenceUID"],
]


class Heading(NamedTuple):
    """`study`, `series` and `frame` are UIDs. Only a slice has the fields from `image_type` on."""

    study: str = ""
    patient_id: str = ""
    series: str = ""
    accession: str = ""
    date: str = ""
    number: str = ""
    description: str = ""
    body_part: str = ""
    frame: str = ""
    image_type: str = ""
    thickness_mm: float = 0
    width_mm: float = 0
    normal: tuple[float, float, float] = (0, 0, 0)

    @property
    def upright(self) -> float:
        return abs(self.normal[2])

    @classmethod
    def of(cls, header: Dataset) -> Self:
        _decode_undeclared(header)
        texts: list[Any] = [text_of(header, tag) for tag in HEADING_TAGS]
        heading = cls(*texts)
        return heading._replace(date=_iso_date(heading.date))


@dataclass(frozen=True, slots=True, eq=False)
class Headed:
    """A slice, or a group of files."""

    heading: Heading


Item = TypeVar("Item", bound=Headed)


def split(items: Iterable[Item], key: Callable[[Heading], Hashable]) -> list[list[Item]]:
    parts = defaultdict(list)
    for item in items:
        parts[key(item.heading)].append(item)
    return [*parts.values()]


def filled(items: Iterable[Item], field: str, key: Callable[[Heading], Hashable]) -> list[Item]:
    """Those that leave a field empty take the value on which the others of their `key` agree."""
    result = []
    for alike in split(items, key):
        values = {getattr(item.heading, field) for item in alike}
        if len(values) == 2 and "" in values:
            value = {field: max(values)}
            result += [replace(item, heading=item.heading._replace(**value)) for item in alike]
        else:
            result += alike
    return result


def text_of(header: Dataset, tag: str) -> str:
    """Empty if it is absent or damaged."""
    try:
        return as_text(header.get(tag))
    except Exception:  # pydicom parses a value only now, and has many errors.
        return ""


def as_text(value: object) -> str:
    if isinstance(value, MultiValue):
        return "\\".join(map(str, value))
    return "" if value is None else str(value).strip()


def _decode_undeclared(header: Dataset) -> None:
    """Japanese equipment often writes its own characters, and declares none or the default."""
    if text_of(header, "SpecificCharacterSet") not in ("", "ISO_IR 6", "ISO_IR 100"):
        return
    for tag in FREE_TEXT_TAGS:
        raw = header.get_item(tag, keep_deferred=True).value if tag in header else None
        if isinstance(raw, bytes) and MULTIBYTE.search(raw):
            for encoding in ("iso2022_jp_ext", "utf-8", "cp932"):
                with suppress(UnicodeDecodeError):
                    header.add_new(tag, "UT", raw.decode(encoding).rstrip("\0 "))
                    break


@lru_cache
def _iso_date(text: str) -> str:
    """Empty for what is no date."""
    try:
        day = date.fromisoformat(re.sub(r"[-./]", "", text)[:8])
    except ValueError:
        return ""
    return day.isoformat() if NO_DATES[0] < day < NO_DATES[1] else ""
