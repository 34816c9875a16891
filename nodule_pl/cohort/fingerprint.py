"""Telling whether an image has changed, without reading it on every run."""

from pathlib import Path

import pandas as pd

from nodule_pl.cohort.dicom_headers import files_under
from nodule_pl.parallel import map_in_threads
from nodule_pl.storage import digest, file_digest, memo

# Headers whose voxels may lie in a file beside them.
DETACHED_DATA = {".mhd": (".raw", ".zraw"), ".nhdr": (".raw", ".raw.gz"), ".hdr": (".img",)}


def image_digests(nodules: pd.DataFrame, cache_dir: Path) -> pd.Series:
    """A digest of each row's image, read again only when a file's size or times change."""
    states = image_states(nodules["image"])
    with memo(cache_dir / "image_digests.json") as digests:
        unseen = {
            state: Path(image)
            for image, state in zip(nodules["image"], states, strict=True)
            if state not in digests
        }
        found = map_in_threads(_content_digest, list(unseen.values()), "Fingerprinting images")
        digests.update(zip(unseen, found, strict=True))
    return states.map(digests).astype(str) + nodules["series"]


def image_states(paths: pd.Series) -> pd.Series:
    return paths.map(
        {path: files_state(_files(Path(path)) if path else []) for path in paths.unique()}
    )


def table_digest(table: pd.DataFrame) -> str:
    return digest(table.to_csv(index=False, lineterminator="\n"))


def _files(image: Path) -> list[Path]:
    if image.is_dir():
        return files_under(image)
    beside = (image.with_name(image.stem + end) for end in DETACHED_DATA.get(image.suffix, ()))
    return [file for file in (image, *beside) if file.exists()]


def files_state(files: list[Path]) -> str:
    """Changes whenever one of the files does, without reading them."""
    stats = {str(file.resolve()): file.stat() for file in files}
    return digest({name: (s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in stats.items()})


def _content_digest(image: Path) -> str:
    return digest(sorted(map(file_digest, _files(image))))
