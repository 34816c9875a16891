"""A nodule in the cache: one NumPy record, and then a checksum, which NumPy ignores."""

import io
import zlib
from functools import cache
from pathlib import Path

import numpy as np

from nodule_pl.image import shells
from nodule_pl.image.features import FEATURES
from nodule_pl.image.transforms.sample_patch import Patch
from nodule_pl.scans.geometry import Array
from nodule_pl.storage import write_bytes

FIELDS = ["hu", "shells", "features"]
CHECKSUM_BYTES = 4


def write_patch(file: Path, patch: Patch, features: list[float]) -> None:
    record = np.array((patch.hu, patch.shells, features), _record(patch.hu.shape))
    np.save(saved := io.BytesIO(), record)
    write_bytes(file, saved.getvalue() + _checksum(saved.getvalue()))


def read_patch(file: str, shape: tuple[int, ...]) -> Patch:
    """Skips NumPy's header, which takes several times longer to parse than the rest to read."""
    saved, kind = bytearray(Path(file).read_bytes()), _record(shape)
    (record,) = np.frombuffer(saved, kind, 1, len(saved) - CHECKSUM_BYTES - kind.itemsize)
    return Patch(record["hu"], record["shells"])


def read_features(file: str) -> Array:
    return np.array(np.load(file)["features"])


def is_whole(file: Path) -> bool:
    saved = file.read_bytes() if file.exists() else b""
    body, ending = saved[:-CHECKSUM_BYTES], saved[-CHECKSUM_BYTES:]
    return bool(body) and ending == _checksum(body)


@cache
def _record(shape: tuple[int, ...]) -> np.dtype[np.void]:
    formats = [("<i2", shape), ("<f4", shells.SHAPE), ("<f8", (FEATURES,))]
    return np.dtype({"names": FIELDS, "formats": formats})


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(CHECKSUM_BYTES)
