"""The files of a folder, grouped by what their headers share. An archive's all fit in memory."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from nodule_pl.scans.file_kinds import Kind
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.heading import Headed, Heading

# A file's size in bytes and then its times, which change whenever it does.
State = list[int]


class Entry(NamedTuple):
    """A file, or one frame of it."""

    name: str
    state: State
    number: int | None = None
    depth_mm: float = 0


@dataclass(frozen=True, slots=True, eq=False)
class FileGroup(Headed):
    """`numbers` and `depths_mm` have a value for each image."""

    folder: Path
    kind: Kind
    numbers: Array
    depths_mm: Array
    file_count: int
    _packed_sizes: bytes

    @classmethod
    def of(cls, folder: Path, kind: Kind, heading: Heading, entries: list[Entry]) -> Self:
        names, states, numbers, depths_mm = zip(*entries, strict=True)
        by_name = {name: state[0] for name, state in zip(names, states, strict=True)}
        images = np.array(numbers, float), np.array(depths_mm)
        return cls(heading, folder, kind, *images, len(by_name), pack(by_name))

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def sizes_bytes(self) -> dict[str, int]:
        """By each file's name."""
        return dict(unpack(self._packed_sizes))

    @property
    def files(self) -> list[Path]:
        return [self.folder / name for name in self.sizes_bytes]


def pack(value: object) -> bytes:
    """Small, and with a checksum."""
    return zlib.compress(json.dumps(value).encode(), 1)


def unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))
