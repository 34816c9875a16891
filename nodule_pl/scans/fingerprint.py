"""Telling whether an image has changed, without reading it on every run."""

from pathlib import Path

import pandas as pd

from nodule_pl.scans.dicom import FILE_LIST, DicomScan, dicom_files
from nodule_pl.scans.image_files import files_of
from nodule_pl.scans.volumes import Scan
from nodule_pl.storage import digest, file_digest


def scan_digest(scan: Scan) -> str:
    """Covers the files that the volume is read from, and no others in its folder."""
    part = scan.part if isinstance(scan, DicomScan) else None
    return digest(sorted(map(file_digest, scan.files)), part)


def image_states(paths: pd.Series) -> pd.Series:
    return paths.map(
        {path: files_state(_files(Path(path)) if path else []) for path in paths.unique()}
    )


def files_state(files: list[Path]) -> str:
    """Changes whenever one of the files does, without reading them."""
    stats = {str(file.resolve()): file.stat() for file in files}
    return digest({name: (s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in stats.items()})


def _files(image: Path) -> list[Path]:
    return dicom_files(image) if image.is_dir() or image.suffix == FILE_LIST else files_of(image)
