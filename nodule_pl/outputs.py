"""Files for the user. We replace or delete one only if we wrote it and nobody has changed it.

Each such file has a receipt, in a hidden folder beside it, with its digest and the task that wrote
it. Where a file is in the way, ours gets another name.

A command's files appear together. They are drafted in the hidden folder, with their receipts and a
journal of where each goes. One rename commits them all, and then they are moved into place. If the
command is killed meanwhile, the next one that uses the folder finishes the moves.
"""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from types import EllipsisType
from typing import TypedDict

from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.permissions import make_folder, set_permissions
from nodule_pl.storage import (
    HIDDEN,
    atomic,
    discard_abandoned_drafts,
    draft_beside,
    file_digest,
    held,
    hidden_entries,
    read_record,
    write_record,
)

PENDING, JOURNAL = Path(HIDDEN, "pending"), "journal.json"
# The digest that a file must still have, or None if it must still be absent. ... is neither.
Expected = str | EllipsisType | None


class Step(TypedDict):
    """One line of the journal. Its paths are relative, so that the folder may be moved."""

    path: str
    draft: str | None  # None deletes the file.
    replaces: str | None  # The digest of what was there.


@dataclass
class Output:
    """Write to `draft`. Afterwards, `path` is where the file went."""

    draft: Path
    path: Path


@dataclass(frozen=True)
class Outputs:
    task: str

    def refuse_if_taken(self, *paths: Path) -> None:
        """For names that the user chose, before any slow work."""
        for path in paths:
            finish_pending(path.parent)
            if obstacle := _obstacle(path, self.task):
                raise InputError(
                    f"{path} {obstacle}, and will not be replaced. "
                    "Name another output, or move that file away."
                )

    def is_unchanged(self, path: Path) -> bool:
        """Whether the file is as some task wrote it."""
        finish_pending(path.parent)
        return path.exists() and not _obstacle(path, task=None)

    @contextmanager
    def together(self, folder: Path) -> Iterator["Files"]:
        """Files in `folder`, or below it, which appear together or not at all.

        with outputs.together(folder) as files:
            write_table(files.draft(path), table)
        say(f"Written: {files.path(path)}")
        """
        finish_pending(folder)
        with draft_beside(folder / PENDING.name) as staging:
            make_folder(staging)
            files = Files(self.task, folder, staging)
            yield files
            files.commit()

    @contextmanager
    def writing(self, path: Path) -> Iterator[Output]:
        """`together`, for one file."""
        with self.together(path.parent) as files:
            output = Output(files.draft(path), path)
            yield output
        output.path = files.path(path)


class Files:
    """What `Outputs.together` is to write and delete.

    `replacing=` is for a caller that has merged the user's edits. It is the `file_digest` of what
    was read, or None if there was no file. That file is replaced whoever wrote it. If it has
    changed since, or is open in Excel, there is an InputError and nothing is written.
    """

    def __init__(self, task: str, folder: Path, staging: Path) -> None:
        self._task, self._folder, self._staging = task, folder, staging
        self._drafts: dict[Path, Path] = {}
        self._removals: list[Path] = []
        self._merged: dict[Path, Expected] = {}
        self._written: dict[Path, Path] = {}

    def draft(self, path: Path, *, replacing: Expected = ...) -> Path:
        """Where to write what is to be `path`. A draft that is never written is ignored."""
        draft = self._drafts[path] = self._staging / "files" / self._relative(path)
        make_folder(draft.parent)
        if replacing is not ...:
            self._merged[path] = replacing
        return draft

    def remove(self, paths: Iterable[Path], *, replacing: Expected = ...) -> None:
        """Those that are this task's and unchanged, unless a draft takes their place."""
        for path in paths:
            self._removals.append(path)
            if replacing is not ...:
                self._merged[path] = replacing

    def path(self, wanted: Path) -> Path:
        """Where the file went. Before the end, it is where the file would go now."""
        if wanted in self._written or not self._in_the_way(wanted):
            return self._written.get(wanted, wanted)
        taken = {*self._drafts, *self._written.values()}
        return next(
            path for path in _other_names(wanted) if not (path in taken or self._in_the_way(path))
        )

    def commit(self) -> None:
        with held(self._folder / PENDING):
            _finish(self._folder)
            for path, expected in self._merged.items():
                _check_unchanged(path, expected)
            steps = [*self._steps_to_write(), *self._steps_to_remove()]
            write_record(self._staging / JOURNAL, {"steps": steps})
            try:
                self._staging.rename(self._folder / PENDING)
                _finish(self._folder)
            except BaseException:  # Ctrl-C and SIGTERM wait for the last few moves.
                _finish(self._folder)
                raise

    def _steps_to_write(self) -> Iterator[Step]:
        for wanted, draft in self._drafts.items():
            if not draft.exists():
                continue
            path = self._written[wanted] = self.path(wanted)
            if path != wanted:
                say(f"{wanted} {self._in_the_way(wanted)}, so it is kept. The new one is {path}")
            _prepare_folders(path)
            set_permissions(draft)
            receipt = _receipt_of(draft)
            write_record(receipt, {"task": self._task, "digests": [file_digest(draft)]})
            staged = draft.relative_to(self._staging).as_posix()
            yield Step(path=self._relative(path), draft=staged, replaces=_digest_of(path))

    def _steps_to_remove(self) -> Iterator[Step]:
        for path in sorted({*self._removals} - {*self._written.values()}):
            if path.is_file() and not self._in_the_way(path):
                _prepare_folders(path)
                yield Step(path=self._relative(path), draft=None, replaces=file_digest(path))

    def _in_the_way(self, path: Path) -> str:
        if path in self._merged:
            return ""
        if _is_open_elsewhere(path):
            return "is open in another program"
        return _obstacle(path, self._task)

    def _relative(self, path: Path) -> str:
        return path.absolute().relative_to(self._folder.absolute()).as_posix()


def finish_pending(folder: Path) -> None:
    """Clear up after a command that was killed: finish what it committed, and drop the rest."""
    try:
        if (folder / PENDING).exists() or hidden_entries(folder, f".{PENDING.name}.*"):
            with held(folder / PENDING):
                _finish(folder)
        discard_abandoned_drafts(folder)
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):  # A read-only folder
            raise


def _check_unchanged(path: Path, expected: Expected) -> None:
    if _is_open_elsewhere(path):
        raise _close_it(path)
    if _digest_of(path) != expected or path.is_dir():
        raise InputError(
            f"{path} was changed while this command ran, so nothing was written. Run it again."
        )


def _prepare_folders(path: Path) -> None:
    """Before the commit, after which nothing should be able to fail."""
    for folder in (path.parent, _receipt_of(path).parent):
        make_folder(folder)
        if not os.access(folder, os.W_OK):
            raise InputError(f"You may not write in {folder}. Change that, or name another output.")


def _finish(folder: Path) -> None:
    """Carry out the journal. Each step can be repeated, and checks again what it replaces."""
    pending = folder / PENDING
    if (journal := pending / JOURNAL).exists():
        for step in read_record(journal)["steps"]:
            path = _within(folder, step["path"])
            try:
                if step["draft"]:
                    _move(_within(pending, step["draft"]), path, step["replaces"])
                elif _digest_of(path) in (step["replaces"], None):
                    path.unlink(missing_ok=True)
                    _receipt_of(path).unlink(missing_ok=True)
            except PermissionError as error:
                if not path.exists():
                    raise
                raise _close_it(path) from error
        journal.unlink()
    shutil.rmtree(pending, ignore_errors=True)


def _move(draft: Path, path: Path, replaces: str | None) -> None:
    if draft.exists():
        if _digest_of(path) not in (replaces, None):
            other = next(name for name in _other_names(path) if not name.exists())
            say(f"{path} has been changed, so it is kept. The new one is {other}")
            path = other
        _replace(draft, path)
    if _receipt_of(draft).exists():
        _replace(_receipt_of(draft), _receipt_of(path))


def _replace(source: Path, target: Path) -> None:
    make_folder(target.parent)  # A copy of the folder may have dropped the empty ones.
    try:
        source.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:  # A folder below ours may be a link to another disk.
            raise
        with atomic(target) as copy:
            shutil.copy(source, copy)
        source.unlink()


def _within(folder: Path, name: str) -> Path:
    """A journal may have come with a folder from elsewhere."""
    if Path(name).anchor or ".." in Path(name).parts:
        raise InputError(f"{folder} has a damaged {PENDING}. Delete that, and run again.")
    return folder / name


def _other_names(wanted: Path) -> Iterator[Path]:
    return (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))


def _obstacle(path: Path, task: str | None) -> str:
    """Why the file there is not this task's to replace. With no task, any task's will do."""
    if not path.exists():
        return ""
    try:
        receipt = read_record(_receipt_of(path))
    except (InputError, FileNotFoundError, PermissionError):
        return "is not known to be a file that nodule_pl wrote"
    if task and receipt["task"] != task:
        return f"is the output of task={receipt['task']}"
    # A file that is locked against reading cannot be replaced either, which is found later.
    with suppress(PermissionError):
        if _digest_of(path) not in receipt["digests"]:
            return "has been changed since nodule_pl wrote it"
    return ""


def _is_open_elsewhere(path: Path) -> bool:
    """Windows refuses even to rename a file to itself while Excel has it open."""
    try:
        if path.is_file():
            path.replace(path)
            path.open("rb").close()
    except PermissionError:
        return True
    return False


def _close_it(path: Path) -> InputError:
    return InputError(f"{path} is open in another program, or protected. Close it, and run again.")


def _digest_of(path: Path) -> str | None:
    return file_digest(path) if path.is_file() else None


def _receipt_of(path: Path) -> Path:
    return path.parent / HIDDEN / f"{path.name}.json"
