"""Writing files whole or not at all, stamping their format, and naming things by content."""

import errno
import hashlib
import json
import os
import platform
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from itertools import takewhile
from math import isnan
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.permissions import is_private, make_folder, set_permissions

FORMAT_VERSION = 5
HIDDEN = ".nodule_pl"
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# Libraries often pass on only the words. The last two are SQLite's and libxml2's.
NO_ROOM_WORDS = (*map(os.strerror, NO_ROOM), "disk is full", "IO_ENOSPC")
NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)
THIS_HOST = hashlib.sha256(platform.node().encode()).hexdigest()[:4]
# Some clusters' locks are seen by one machine only, so another's drafts are left for this long.
ABANDONED_AFTER_SECONDS = 24 * 3600
LOCK_ATTEMPTS = 10


class DiskFullError(OSError):
    """Its message is for the user."""


@contextmanager
def explaining_a_full_disk(place: object) -> Iterator[None]:
    """Whichever library met it, and whatever error that made of it."""
    try:
        yield
    except (DiskFullError, InputError):
        raise
    except Exception as error:
        if not _is_a_full_disk(error):
            raise
        message = f"No space is left to write {place}. Free some."
        raise DiskFullError(errno.ENOSPC, message) from error


def _is_a_full_disk(error: BaseException | None) -> bool:
    return error is not None and (
        getattr(error, "errno", None) in NO_ROOM
        or any(words in str(error) for words in NO_ROOM_WORDS)
        or _is_a_full_disk(error.__cause__ or error.__context__)
    )


@contextmanager
def explaining_damage(message: str) -> Iterator[None]:
    """Round the reading of a user's file, since each library has many errors for a damaged one."""
    try:
        yield
    except (InputError, PermissionError, MemoryError):
        raise
    except Exception as error:
        raise InputError(message) from error


@contextmanager
def atomic(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yield a draft path. The file or folder made there becomes `path` only on success."""
    with draft_beside(path) as draft:
        yield draft
        set_permissions(draft, private=private)
        draft.replace(path)


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """Yield an unused path on the same disk, in a hidden folder. Whatever is left is deleted.

    Its lock tells the draft of a live process from that of a killed one.
    """
    discard_abandoned_drafts(path.parent)
    staging = path.parent / HIDDEN / f"draft-{THIS_HOST}{uuid.uuid4().hex[:8]}"
    with explaining_a_full_disk(f"in {_shown(path)}"), held(staging):
        try:
            make_folder(staging, private=True)
            yield staging / path.name
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def _shown(path: Path) -> Path:
    """The user's own folder, for a file in it or in a draft of it."""
    parts = path.absolute().parent.parts
    return Path(*takewhile(lambda part: part != HIDDEN, parts))


def hidden_entries(folder: Path, pattern: str) -> list[Path]:
    """Unlike `glob`, it bears the hidden folder's vanishing meanwhile."""
    try:
        return [entry for entry in (folder / HIDDEN).iterdir() if fnmatch(entry.name, pattern)]
    except OSError:
        return []


def discard_abandoned_drafts(folder: Path) -> None:
    for entry in hidden_entries(folder, "*draft-????????????*"):
        staging = entry.with_name(entry.name.lstrip(".").partition(".")[0])
        with suppress(OSError):  # It is in use, has gone, or is not ours to delete.
            is_old = time.time() - entry.stat().st_mtime > ABANDONED_AFTER_SECONDS
            if is_old or staging.name.startswith(f"draft-{THIS_HOST}"):
                with held(staging, wait=False):
                    shutil.rmtree(staging, ignore_errors=True)


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Let one process at a time work on `path`. A killed process releases its hold."""
    try:
        lock = _acquire(path, wait=False)
    except Timeout as busy:
        say(f"Waiting for another process that is working on {path.name}: see {busy.lock_file}")
        lock = _acquire(path, wait=True)
    try:
        yield
    finally:
        if is_private(path.parent):  # For what a library wrote there, such as SQLite.
            set_permissions(path)
        lock.release()


@contextmanager
def held(path: Path, *, wait: bool = True) -> Iterator[None]:
    """A brief hold on something in the hidden folder, which leaves no trace."""
    lock = _acquire(path, wait=wait)
    try:
        yield
    finally:
        with suppress(OSError):  # Windows deletes it on release.
            _lock_file(path).unlink()
        lock.release()
        with suppress(OSError):  # It stays if it holds anything.
            path.parent.rmdir()


def _acquire(path: Path, *, wait: bool, attempts: int = LOCK_ATTEMPTS) -> BaseFileLock:
    file = _lock_file(path)
    lock: BaseFileLock = FileLock(file, blocking=wait, fallback_to_soft=False)
    try:
        make_folder(path.parent)
        lock.acquire()
        set_permissions(file)
    except (FileNotFoundError, FileExistsError, PermissionError):
        # Another process may be removing the hidden folder, which it has just left empty.
        if not attempts:
            raise
        time.sleep(0.005)
        return _acquire(path, wait=wait, attempts=attempts - 1)
    except OSError as error:
        if error.errno not in NO_LOCKS:
            raise
        # On a disk without locks, the hold is a file that names the process.
        lock = SoftFileLock(file.with_suffix(".pid"), blocking=wait)
        lock.acquire()
    return lock


def _lock_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")


def digest(*parts: Any) -> str:
    """A SHA-256 of JSON-like values that is the same in every process."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def write_bytes(path: Path, data: bytes, *, private: bool = False) -> None:
    with atomic(path, private=private) as draft:
        draft.write_bytes(data)


def write_text(path: Path, text: str, *, encoding: str = "utf-8") -> None:
    write_bytes(path, text.encode(encoding))


def write_record(path: Path, record: dict[str, Any], *, private: bool = False) -> None:
    """Write JSON that is stamped with the format version."""
    stamped = {"format_version": FORMAT_VERSION, **record}
    text = json.dumps(stamped, indent=2, ensure_ascii=False, allow_nan=False) + "\n"
    write_bytes(path, text.encode(), private=private)


def plain(value: float) -> float | None:
    """A figure as JSON holds it: rounded, and `None` where undefined."""
    return None if isnan(value) else round(float(value), 7)


def read_record(path: Path) -> dict[str, Any]:
    try:
        record: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
    except ValueError as error:
        raise InputError(f"{path} is damaged. Restore it, or delete it and run again.") from error
    check_format(record, path)
    return record


def cached(folder: Path | None, key: object, make: Callable[[], Any]) -> Any:
    """The result of `make`, which is kept in `folder`, and made again if it is missing or damaged.

    `key` is all that the result depends on. Both are JSON-like, and the result is always returned
    as JSON gives it back. With no folder, nothing is kept.
    """
    name = digest(key)[:24]
    with memo(folder and folder / f"{name}.json") as known:
        if name not in known:
            known[name] = json.loads(json.dumps(make()))
        return known[name]


@contextmanager
def memo(path: Path | None) -> Iterator[dict[str, Any]]:
    """`cached`, for many small results in one file. The caller adds those that are missing."""
    known: dict[str, Any] = {}
    if path:
        with suppress(InputError, FileNotFoundError, PermissionError):
            record = read_record(path)
            if record.get("checksum") == digest(record.get("known")):
                known = record["known"]
    count = len(known)
    try:
        yield known
    finally:  # An interrupted job keeps what it has done.
        if path and len(known) > count:
            record = {"format_version": FORMAT_VERSION, "checksum": digest(known), "known": known}
            write_bytes(path, json.dumps(record).encode(), private=True)


def check_format(record: object, path: Path) -> None:
    version = record.get("format_version") if isinstance(record, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{path} was not written by nodule_pl: it has no format version.")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, but this release reads up to "
            f"{FORMAT_VERSION}. Upgrade nodule_pl."
        )
