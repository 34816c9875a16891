"""Telling whether an image has changed, without reading it on every run."""

import hashlib
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.dicom_headers import files_under
from nodule_pl.parallel import map_in_threads
from nodule_pl.storage import digest, read_record, write_record

# Headers whose voxels may lie in a file beside them.
DETACHED_DATA = {".mhd": (".raw", ".zraw"), ".nhdr": (".raw", ".raw.gz"), ".hdr": (".img",)}


def image_digests(nodules: pd.DataFrame, cache_dir: Path) -> pd.Series:
    """A digest of each row's image, read again only when a file's size or times change."""
    images = nodules["image"]
    memo_path = cache_dir / "image_digests.json"
    memo: dict[str, str] = read_record(memo_path)["digests"] if memo_path.exists() else {}
    states = {image: files_state(_files(Path(image))) for image in images.unique()}
    if unseen := [Path(image) for image, state in states.items() if state not in memo]:
        for path, found in zip(
            unseen, map_in_threads(_content_digest, unseen, "Fingerprinting images"), strict=True
        ):
            memo[states[str(path)]] = found
        write_record(memo_path, {"digests": memo})
    return images.map(states).map(memo).astype(str) + nodules["series"]


def table_digest(table: pd.DataFrame) -> str:
    return digest(table.to_csv(index=False, lineterminator="\n"))


def _files(image: Path) -> list[Path]:
    if image.is_dir():
        return files_under(image)
    beside = (image.with_name(image.stem + end) for end in DETACHED_DATA.get(image.suffix, ()))
    return [image, *(file for file in beside if file.exists())]


def files_state(files: list[Path]) -> str:
    """Changes whenever one of the files does, without reading them."""
    stats = {str(file.resolve()): file.stat() for file in files}
    return digest({name: (s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in stats.items()})


def _content_digest(image: Path) -> str:
    digests = []
    for file in _files(image):
        with file.open("rb") as stream:
            digests.append(hashlib.file_digest(stream, "sha256").hexdigest())
    return digest(sorted(digests))
