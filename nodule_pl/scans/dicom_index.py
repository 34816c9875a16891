"""What the headers under any folders say, kept between runs so that each is read once."""

import os
import sqlite3
import stat
import warnings
import zlib
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from nodule_pl import REVISION
from nodule_pl.console import progress_bar, status
from nodule_pl.errors import InputError
from nodule_pl.parallel import default_threads, map_in_processes
from nodule_pl.permissions import set_permissions
from nodule_pl.scans.dicom_headers import ct_slices
from nodule_pl.scans.file_groups import Entry, FileGroup, State, pack, unpack
from nodule_pl.scans.file_kinds import Kind, diagnose, kind_by_name
from nodule_pl.scans.folders import Listing, walk
from nodule_pl.scans.heading import Heading
from nodule_pl.storage import exclusive

# A batch of files is read by one process, and saved as one step.
BATCH = 500
# Starting processes takes longer than reading this many headers.
FEW_FILES = 5000
# Each row has a checksum, and is checked against the files, so none need be safe on the disk.
SCHEMA = """
PRAGMA synchronous = OFF;
PRAGMA journal_mode = MEMORY;
CREATE TABLE IF NOT EXISTS batches (path BLOB, batch BLOB);
CREATE INDEX IF NOT EXISTS batches_by_path ON batches (path);
"""
DAMAGE = (sqlite3.DatabaseError, zlib.error, ValueError)
DISK_ERRORS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")

Batch = dict[tuple[Kind, Heading], list[Entry]]
LOCKED = Kind.LOCKED, Heading()


class _Job(NamedTuple):
    """The states of a batch's files, by name. They are packed, since millions may wait."""

    path: Path
    folder: Path
    file_count: int
    states: bytes


def index_files(places: list[Path], cache_dir: Path) -> dict[Path, list[FileGroup]]:
    """Every file under each folder, or the one file named. A damaged index is made again."""
    path = cache_dir / f"dicom-index-{REVISION}.sqlite"
    with exclusive(path):
        try:
            return _index_in(path, places)
        except DAMAGE:
            path.unlink()
            return _index_in(path, places)


def _index_in(path: Path, places: list[Path]) -> dict[Path, list[FileGroup]]:
    # SQLite's own locks fail on some shared disks, and the caller holds ours.
    address = f"file:{quote(os.fsencode(path), safe='')}?nolock=1"
    try:
        with closing(sqlite3.connect(address, uri=True)) as database:
            set_permissions(path, private=True)
            database.executescript(SCHEMA)
            return _Index(database).groups(places)
    except sqlite3.DatabaseError as error:
        if not getattr(error, "sqlite_errorname", "").startswith(DISK_ERRORS):
            raise
        raise InputError(
            f"The index {path} cannot be written ({error}). Free some space, or set cache_dir."
        ) from error


class _Index:
    """Batches are kept by the path of their folder, or of a file that was named on its own."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._groups: dict[Path, list[FileGroup]] = {}
        self._jobs: list[_Job] = []

    def groups(self, places: list[Path]) -> dict[Path, list[FileGroup]]:
        with status("Listing files"), self._database:
            paths = {place: self._list(place) for place in places}
            for place in places:
                self._forget_removed(place)
        if self._jobs:
            self._read()
        return {
            place: [group for path in paths[place] for group in self._groups[path]]
            for place in places
        }

    def _list(self, place: Path) -> list[Path]:
        if not place.is_dir():
            self._recall(place, Listing(place.parent, [place.name]))
            return [place]
        return [self._recall(listing.folder, listing) for listing in walk(place)]

    def _recall(self, path: Path, listing: Listing) -> Path:
        """Takes what is known of the files that are unchanged, and queues the others."""
        if path in self._groups:
            return path
        states, faults = _states(listing)
        rows = self._database.execute(
            "SELECT CAST(batch AS BLOB) FROM batches WHERE path = ?", [os.fsencode(path)]
        )
        known, is_stale = defaultdict[tuple[Kind, Heading], list[Entry]](list), False
        for (packed,) in rows.fetchall():
            for (kind, (*fields, normal)), saved in unpack(packed or b""):
                current = [Entry(*entry) for entry in saved if states.get(entry[0]) == entry[1]]
                is_stale |= len(current) < len(saved)
                if current:
                    known[Kind(kind), Heading._make([*fields, tuple(normal)])] += current
        if is_stale:
            self._forget(os.fsencode(path))
            self._save(path, known)
        self._groups[path] = _grouped(listing.folder, known | faults)

        names = {entry.name for entries in known.values() for entry in entries}
        new = [item for item in states.items() if item[0] not in names]
        for part in (new[start : start + BATCH] for start in range(0, len(new), BATCH)):
            self._jobs.append(_Job(path, listing.folder, len(part), pack(part)))
        return path

    def _read(self) -> None:
        total = sum(job.file_count for job in self._jobs)
        workers = default_threads() if total > FEW_FILES else 1
        batches = map_in_processes(_read_batch, self._jobs, workers)
        with progress_bar() as bar, closing(batches):
            task = bar.add_task("Reading DICOM headers", total=total)
            for job, batch in zip(self._jobs, batches, strict=True):
                self._groups[job.path] += _grouped(job.folder, batch)
                batch.pop(LOCKED, None)  # These are tried again next time.
                with self._database:
                    self._save(job.path, batch)
                bar.advance(task, job.file_count)

    def _save(self, path: Path, batch: Batch) -> None:
        if batch:
            row = os.fsencode(path), pack([*batch.items()])
            self._database.execute("INSERT INTO batches VALUES (?, ?)", row)

    def _forget(self, path: bytes) -> None:
        self._database.execute("DELETE FROM batches WHERE path = ?", [path])

    def _forget_removed(self, place: Path) -> None:
        inside = os.fsencode(place / "_")[:-1]
        query = "SELECT DISTINCT CAST(path AS BLOB) FROM batches WHERE path BETWEEN ? AND ?"
        for (path,) in self._database.execute(query, [inside, inside + b"\xff"]).fetchall():
            if Path(os.fsdecode(path or b"")) not in self._groups:
                self._forget(path)


def _grouped(folder: Path, batch: Batch) -> list[FileGroup]:
    return [FileGroup.of(folder, *shared, entries) for shared, entries in batch.items()]


def _states(listing: Listing) -> tuple[dict[str, State], Batch]:
    """Of each file, by its name; and what cannot even be looked at."""
    states, faults, folder = {}, defaultdict(list), f"{listing.folder}{os.sep}"
    if not listing.is_readable:
        faults[LOCKED].append(Entry("", [0]))
    for name in listing.names:
        try:
            found = os.stat(folder + name)  # noqa: PTH116
        except OSError as error:
            kind = Kind.LOCKED if isinstance(error, PermissionError) else Kind.BROKEN_LINK
            if kind_by_name(name) is not Kind.HARMLESS:
                faults[kind, Heading()].append(Entry(name, [0]))
        else:
            if stat.S_ISREG(found.st_mode):
                states[name] = [found.st_size, found.st_mtime_ns, found.st_ctime_ns]
    return states, faults


def _read_batch(job: _Job) -> Batch:
    batch: Batch = defaultdict(list)
    with warnings.catch_warnings(action="ignore"):  # pydicom's, on harmless breaches.
        for name, state in unpack(job.states):
            try:
                _add_file(batch, job.folder / name, state)
            except OSError:
                if kind_by_name(name) is not Kind.HARMLESS:
                    batch[LOCKED].append(Entry(name, state))
    return batch


def _add_file(batch: Batch, file: Path, state: State) -> None:
    for image in (slices := ct_slices(file)):
        batch[Kind.SLICE, image.heading].append(
            Entry(file.name, state, image.number, image.depth_mm)
        )
    if not slices or slices[0].is_truncated:
        shared = (Kind.DAMAGED, slices[0].heading) if slices else diagnose(file)
        batch[shared].append(Entry(file.name, state))
