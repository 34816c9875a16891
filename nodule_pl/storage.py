"""Writing files whole or not at all, stamping their format, and naming things by content."""

import errno
import hashlib
import json
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from nodule_pl.console import say
from nodule_pl.errors import InputError

FORMAT_VERSION = 4
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a draft path. The file or folder made there becomes `path` only on success."""
    with draft_beside(path) as draft:
        yield draft
        draft.replace(path)


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """Yield an unused path in the same folder. Whatever is left there is deleted."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{uuid.uuid4().hex[:8]}")
    try:
        yield draft
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        raise OSError(error.errno, f"No space is left to write {path}. Free some.") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        draft.unlink(missing_ok=True)


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Let one process at a time work on `path`. A killed process releases its hold."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for another process that is working on {path.name}.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def digest(*parts: Any) -> str:
    """A SHA-256 of JSON-like values that is the same in every process."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def write_bytes(path: Path, data: bytes) -> None:
    with atomic(path) as draft:
        draft.write_bytes(data)


def write_text(path: Path, text: str, *, encoding: str = "utf-8") -> None:
    write_bytes(path, text.encode(encoding))


def write_record(path: Path, record: dict[str, Any]) -> None:
    """Write JSON that is stamped with the format version."""
    stamped = {"format_version": FORMAT_VERSION, **record}
    write_text(path, json.dumps(stamped, indent=2, ensure_ascii=False, allow_nan=False) + "\n")


def read_record(path: Path) -> dict[str, Any]:
    try:
        record: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
    except ValueError as error:
        raise InputError(f"{path} is damaged. Restore it, or delete it and run again.") from error
    check_format(record, path)
    return record


@contextmanager
def memo(path: Path | None) -> Iterator[dict[str, Any]]:
    """Results kept from earlier runs, to which the caller adds. With no path, nothing is kept."""
    known: dict[str, Any] = {}
    if path and path.exists():
        with suppress(InputError):  # What a damaged file held is worked out again.
            known = read_record(path)["known"]
    count = len(known)
    try:
        yield known
    finally:  # An interrupted job keeps what it has done.
        if path and len(known) > count:
            write_text(path, json.dumps({"format_version": FORMAT_VERSION, "known": known}))


def check_format(record: object, path: Path) -> None:
    version = record.get("format_version") if isinstance(record, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{path} was not written by nodule_pl: it has no format version.")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, but this release reads up to "
            f"{FORMAT_VERSION}. Upgrade nodule_pl."
        )
