"""Files for the user. We replace or delete one only if we wrote it and nobody has changed it.

Each such file has a receipt, in a hidden folder beside it, with its digest and the task that wrote
it. Where a file is in the way, ours gets another name.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.storage import draft_beside, file_digest, read_record, write_record

RECEIPTS = ".nodule_pl"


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
            if obstacle := self._obstacle(path):
                raise InputError(
                    f"{path} {obstacle}, and will not be replaced. "
                    "Name another output, or move that file away."
                )

    @contextmanager
    def writing(self, path: Path) -> Iterator[Output]:
        with draft_beside(path) as draft:
            output = Output(draft, path)
            yield output
            output.path = self.publish(draft, path)

    def publish(self, draft: Path, wanted: Path) -> Path:
        """Move a finished file to `wanted`, or to the first free name like it."""
        wanted.parent.mkdir(parents=True, exist_ok=True)
        reason = ""
        for number in count(1):
            path = wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted
            if not (obstacle := self._obstacle(path) or self._move(draft, path)):
                break
            reason = reason or obstacle
        if reason:
            say(f"{wanted} {reason}, so it is kept. The new one is {path}")
        return path

    def remove(self, paths: Iterable[Path]) -> None:
        """Those of them that are this task's, and unchanged."""
        for path in paths:
            if path.is_file() and not self._obstacle(path):
                with suppress(PermissionError):
                    path.unlink()
                    _receipt_of(path).unlink()

    def _move(self, draft: Path, path: Path) -> str:
        # The receipt goes first and vouches for both files, so that a kill orphans neither.
        digests = [file_digest(file) for file in (draft, path) if file.exists()]
        write_record(_receipt_of(path), {"task": self.task, "digests": digests})
        try:
            draft.replace(path)
        except PermissionError:
            if not path.exists():
                raise
            return "is open in another program"
        return ""

    def _obstacle(self, path: Path) -> str:
        if not path.exists():
            return ""
        try:
            receipt = read_record(_receipt_of(path))
        except (InputError, OSError):
            return "is not known to be a file that nodule_pl wrote"
        if receipt["task"] != self.task:
            return f"is the output of task={receipt['task']}"
        # A file that is locked against reading cannot be replaced either, which `_move` finds.
        with suppress(PermissionError):
            if not path.is_file() or file_digest(path) not in receipt["digests"]:
                return "has been changed since nodule_pl wrote it"
        return ""


def _receipt_of(path: Path) -> Path:
    return path.parent / RECEIPTS / f"{path.name}.json"
