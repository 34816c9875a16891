"""An index of the CT series under any folders, made from headers and kept between runs."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from joblib import Parallel, delayed

from nodule_pl import REVISION
from nodule_pl.console import progress_bar, status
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
CREATE INDEX IF NOT EXISTS slices_by_series ON slices (series, number);
"""
TEXT_TAGS = [
    *["StudyInstanceUID", "PatientID", "AccessionNumber", "StudyDate", "SeriesNumber"],
    *["SeriesDescription", "ConvolutionKernel", "ImageType", "BodyPartExamined"],
    "FrameOfReferenceUID",
]
UNDER = "(path = :path OR (path > :first AND path < :last))"


@dataclass(frozen=True)
class Series:
    """`upright` is 1 for axial slices and 0 for coronal or sagittal ones."""

    uid: str
    study: str
    patient_id: str
    accession: str
    date: str
    number: str
    description: str
    kernel: str
    image_type: str
    body_part: str
    frame: str
    count: int
    length_mm: float
    thickness_mm: float
    width_mm: float
    upright: float

    @property
    def spacing_mm(self) -> float:
        return self.length_mm / max(self.count - 1, 1)


class Archive:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def refresh(self, places: Iterable[Path], workers: int) -> None:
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
            self._read(changed, workers)

    def series_under(self, place: Path) -> list[Series]:
        """A slice exported twice counts once. Two patients' slices are never one series."""
        rows = self._database.execute(
            f"""SELECT series, study, patient_id, MAX(accession), MAX(date), MAX(series_number),
                MAX(description), MAX(kernel), MAX(image_type), MAX(body_part), MAX(frame),
                COUNT(DISTINCT ROUND(depth_mm, 2)), MAX(depth_mm) - MIN(depth_mm),
                COALESCE(AVG(thickness_mm), 0), AVG(width_mm), ABS(nz)
            FROM slices WHERE {UNDER}
            GROUP BY series, study, patient_id, ROUND(ABS(nz), 1) ORDER BY series""",
            _under(place),
        )
        return [Series(*row) for row in rows]

    def files_of(self, series: Series, place: Path) -> list[Path]:
        rows = self._query("DISTINCT path", series, place, "ORDER BY path")
        return [Path(os.fsdecode(path)) for (path,) in rows]

    def count_under(self, place: Path) -> int:
        return int(
            self._database.execute(
                f"SELECT COUNT(*) FROM files WHERE {UNDER}", _under(place)
            ).fetchone()[0]
        )

    def images(self, series: Series, place: Path, number: int) -> list[tuple[float, ...]]:
        """The normal and the depth of each image of that number."""
        rows = self._query(
            "DISTINCT nx, ny, nz, depth_mm", series, place, "AND number = :number", number=number
        )
        return [*rows]

    def _query(
        self, columns: str, series: Series, place: Path, rest: str, **more: object
    ) -> sqlite3.Cursor:
        return self._database.execute(
            f"""SELECT {columns} FROM slices INDEXED BY slices_by_series
            WHERE series = :uid AND study = :study AND patient_id = :patient_id
            AND {UNDER} {rest}""",
            vars(series) | _under(place) | more,
        )

    def _read(self, states: dict[bytes, str], workers: int) -> None:
        paths = sorted(states)
        batches = [paths[start : start + BATCH] for start in range(0, len(paths), BATCH)]
        # Starting processes takes longer than a few batches do.
        parallel = Parallel(workers if len(batches) > 4 else 1, return_as="generator")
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
def open_archive(cache_dir: Path) -> Iterator[Archive]:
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
            yield Archive(database)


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
