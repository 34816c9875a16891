"""An index of the CT series under any folders, made from headers and kept between runs."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import Parallel, delayed

from nodule_pl import REVISION
from nodule_pl.console import progress_bar, status
from nodule_pl.parallel import default_threads
from nodule_pl.scans.dicom_headers import Slice, ct_slices
from nodule_pl.storage import exclusive

# A batch is read by one process, and saved as one step.
BATCH = 500
SCHEMA = """
CREATE TABLE IF NOT EXISTS files (path BLOB PRIMARY KEY, state TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS slices (
    path BLOB, series TEXT, image TEXT, number INTEGER, depth_mm REAL, nx REAL, ny REAL, nz REAL,
    thickness_mm REAL, width_mm REAL, study TEXT, patient_id TEXT, accession TEXT, date TEXT,
    series_number TEXT, description TEXT, kernel TEXT, image_type TEXT, body_part TEXT, frame TEXT
);
CREATE INDEX IF NOT EXISTS slices_by_path ON slices (path);
"""
TEXT_TAGS = [
    *["StudyInstanceUID", "PatientID", "AccessionNumber", "StudyDate", "SeriesNumber"],
    *["SeriesDescription", "ConvolutionKernel", "ImageType", "BodyPartExamined"],
    "FrameOfReferenceUID",
]
UNDER = "(path = :path OR (path > :first AND path < :last))"


class DicomIndex:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def refresh(self, places: Iterable[Path]) -> None:
        """Reads the files that are new or changed, and forgets those that are gone."""
        changed: dict[bytes, str] = {}
        with status("Listing files"), self._database as database:
            for place in places:
                known = dict(
                    database.execute(f"SELECT path, state FROM files WHERE {UNDER}", _under(place))
                )
                states = dict(_file_states(place))
                stale = [(path,) for path, state in known.items() if states.get(path) != state]
                for table in ("files", "slices"):
                    database.executemany(f"DELETE FROM {table} WHERE path = ?", stale)
                changed |= {
                    path: state for path, state in states.items() if known.get(path) != state
                }
        if changed:
            self._read(changed)

    def slices_under(self, place: Path) -> pd.DataFrame:
        query = f"SELECT * FROM slices WHERE {UNDER}"
        return pd.read_sql_query(query, self._database, params=_under(place))

    def count_under(self, place: Path) -> int:
        return int(
            self._database.execute(
                f"SELECT COUNT(*) FROM files WHERE {UNDER}", _under(place)
            ).fetchone()[0]
        )

    def _read(self, states: dict[bytes, str]) -> None:
        paths = sorted(states)
        batches = [paths[start : start + BATCH] for start in range(0, len(paths), BATCH)]
        # Starting processes takes longer than a few batches do.
        parallel = Parallel(default_threads() if len(batches) > 4 else 1, return_as="generator")
        with progress_bar() as bar:
            task = bar.add_task("Reading DICOM headers", total=len(paths))
            for read, rows in parallel(map(delayed(_read_batch), batches)):
                with self._database as database:
                    database.executemany(
                        "INSERT INTO files VALUES (?, ?)", [(path, states[path]) for path in read]
                    )
                    database.executemany(f"INSERT INTO slices VALUES ({', '.join('?' * 20)})", rows)
                bar.advance(task, len(read))


@contextmanager
def open_index(cache_dir: Path) -> Iterator[DicomIndex]:
    """One process at a time, since SQLite's own locks fail on some shared disks."""
    path = cache_dir / f"dicom-index-{REVISION}.sqlite"
    with exclusive(path):
        try:
            with closing(sqlite3.connect(path)) as database:
                database.executescript(SCHEMA)
        except sqlite3.DatabaseError:
            path.unlink()  # What a damaged index held is read again.
        with closing(sqlite3.connect(path)) as database:
            database.executescript(SCHEMA)
            yield DicomIndex(database)


def _under(place: Path) -> dict[str, object]:
    path, separator = os.fsencode(place), os.fsencode(os.sep)
    folder = path.rstrip(separator)
    return {"path": path, "first": folder + separator, "last": folder + bytes([separator[0] + 1])}


def paths_under(place: Path) -> list[bytes]:
    """Links to folders are followed, each folder once."""
    seen = set()
    folders = os.walk(os.fsencode(place), followlinks=True) if place.is_dir() else []
    files = [] if place.is_dir() else [os.fsencode(place)]
    for folder, subfolders, names in folders:
        if (real := os.path.realpath(folder)) in seen:
            subfolders.clear()
            continue
        seen.add(real)
        files += [folder + os.fsencode(os.sep) + name for name in names]
    return files


def _file_states(place: Path) -> Iterator[tuple[bytes, str]]:
    for path in paths_under(place):
        try:
            stat = os.stat(path)  # noqa: PTH116
        except OSError:  # A broken link.
            continue
        if stat.st_size:
            yield path, f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"


def _read_batch(paths: list[bytes]) -> tuple[list[bytes], list[tuple[Any, ...]]]:
    """The files that could be opened, and their slices. The others are tried again next time."""
    read, rows = [], []
    for path in paths:
        try:
            slices = ct_slices(Path(os.fsdecode(path)))
        except OSError:
            continue
        read.append(path)
        rows += [(path, *_row(image, is_a_frame=len(slices) > 1)) for image in slices]
    return read, rows


def _row(image: Slice, *, is_a_frame: bool) -> tuple[Any, ...]:
    columns, _, _, column_mm, *_ = image.plane
    return (
        image.series_uid,
        image.uid,
        image.frame + 1 if is_a_frame else image.number,  # Viewers count frames from 1.
        image.depth_mm,
        *image.normal.tolist(),
        image.thickness_mm,
        columns * column_mm,
        *(
            "" if (value := image.header.get(tag)) is None else str(value).strip()
            for tag in TEXT_TAGS
        ),
    )
