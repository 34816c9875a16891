"""The files of a folder, grouped by what their headers share. An archive's all fit in memory."""

import json
import re
import zlib
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from pydicom import Dataset

from nodule_pl.scans.dicom_headers import Slice, text_of
from nodule_pl.scans.file_kinds import Kind
from nodule_pl.scans.geometry import Array

# Dates at or beyond these are what anonymisers write for none.
NO_DATES = date(1900, 1, 1), date(9999, 1, 1)


class Heading(NamedTuple):
    """What the files of a group have in common. `study`, `series` and `frame` are UIDs."""

    kind: Kind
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

    @classmethod
    def of_file(cls, kind: Kind, header: Dataset) -> Self:
        if kind is Kind.HARMLESS:
            return cls(kind)
        return cls(
            kind,
            study=text_of(header, "StudyInstanceUID"),
            patient_id=text_of(header, "PatientID"),
            series=text_of(header, "SeriesInstanceUID"),
            accession=text_of(header, "AccessionNumber"),
            date=iso_date(text_of(header, "StudyDate")),
            number=text_of(header, "SeriesNumber"),
            description=text_of(header, "SeriesDescription"),
            body_part=text_of(header, "BodyPartExamined"),
            frame=text_of(header, "FrameOfReferenceUID"),
        )

    @classmethod
    def of_slice(cls, image: Slice) -> Self:
        columns, _, _, column_mm, *_ = image.plane
        return cls.of_file(Kind.SLICE, image.header)._replace(
            image_type=image.image_type,
            thickness_mm=image.thickness_mm or 0,
            width_mm=columns * column_mm,
            normal=tuple(image.normal.round(5).tolist()),
        )


class Entry(NamedTuple):
    """A file, or one frame of it. `state` changes whenever the file does."""

    name: str
    state: str = ""
    size_bytes: int = 0
    number: int | None = None
    depth_mm: float = 0


@dataclass(frozen=True, slots=True, eq=False)
class FileGroup:
    """`numbers` and `depths_mm` have a value for each image."""

    folder: Path
    heading: Heading
    numbers: Array
    depths_mm: Array
    file_count: int
    _packed_sizes: bytes

    @classmethod
    def of(cls, folder: Path, heading: Heading, entries: list[Entry]) -> Self:
        names, _, sizes, numbers, depths_mm = zip(*entries, strict=True)
        by_name = dict(zip(names, sizes, strict=True))
        images = np.array(numbers, float), np.array(depths_mm)
        return cls(folder, heading, *images, len(by_name), pack(by_name))

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def sizes_bytes(self) -> dict[str, int]:
        """By each file's name."""
        return dict(unpack(self._packed_sizes))

    @property
    def files(self) -> list[Path]:
        return [self.folder / name for name in self.sizes_bytes]


@lru_cache
def iso_date(text: str) -> str:
    """Empty for what is no date."""
    try:
        day = date.fromisoformat(re.sub(r"[-./]", "", text)[:8])
    except ValueError:
        return ""
    return day.isoformat() if NO_DATES[0] < day < NO_DATES[1] else ""


def pack(value: object) -> bytes:
    """Small, and with a checksum."""
    return zlib.compress(json.dumps(value).encode(), 1)


def unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))
