"""`decisions.jsonl`: a line for each decision, which is only ever added to."""

import json
import os
from codecs import BOM_UTF8
from pathlib import Path
from threading import RLock
from typing import TypeVar

from pydantic import TypeAdapter

from nodule_pl.cohort.review.decisions import AnyDecision, Decision, Undoing
from nodule_pl.errors import InputError
from nodule_pl.storage import FORMAT_VERSION, check_format, exclusive

DECISIONS_FILE = "decisions.jsonl"
Kind = TypeVar("Kind", bound=Decision)
PARSER: TypeAdapter[Decision] = TypeAdapter(AnyDecision)


class DecisionLog:
    """A cohort's decisions. Any number of threads and processes may read and add to them."""

    def __init__(self, root: Path) -> None:
        self.path = root / DECISIONS_FILE
        self._lock = RLock()
        self._parsed, self._modified_ns = b"", 0
        self._standing: dict[str, Decision] = {}

    def standing(self, kind: type[Kind]) -> list[Kind]:
        """Those that have not been undone, oldest first, as the file is now."""
        with self._lock:
            self._catch_up()
            return [decision for decision in self._standing.values() if type(decision) is kind]

    def add(self, decision: Decision) -> None:
        """Returns only once it is on the disk."""
        fields = decision.model_dump(mode="json")
        record = {"format_version": FORMAT_VERSION, "kind": fields.pop("kind"), **fields}
        line = json.dumps(record, ensure_ascii=False).encode() + b"\n"
        with self._lock, exclusive(self.path):
            self._catch_up()
            is_ended = not self._parsed or self._parsed.endswith(b"\n")
            with self.path.open("ab") as stream:
                stream.truncate(len(self._parsed))  # A torn write was never acknowledged.
                stream.write(line if is_ended else b"\n" + line)
                stream.flush()
                os.fsync(stream.fileno())
            if not self._parsed:
                _sync_folder(self.path.parent)

    def _catch_up(self) -> None:
        state = self.path.stat() if self.path.exists() else None
        if state and (state.st_size, state.st_mtime_ns) == (len(self._parsed), self._modified_ns):
            return
        written = self.path.read_bytes() if state else b""
        if not written.startswith(self._parsed):  # It was edited, or restored from a copy.
            self._parsed, self._standing = b"", {}
        *lines, last = written[len(self._parsed) :].split(b"\n")
        if _is_whole(last):  # An editor may drop the last line break.
            lines, last = [*lines, last], b""
        numbered = enumerate(lines, self._parsed.count(b"\n") + 1)
        for decision in [self._parse(line, number) for number, line in numbered if line.strip()]:
            if isinstance(decision, Undoing):
                self._standing.pop(decision.undoes, None)
            else:
                self._standing[decision.id] = decision
        self._parsed = written[: len(written) - len(last)]
        self._modified_ns = state.st_mtime_ns if state else 0

    def _parse(self, line: bytes, number: int) -> Decision:
        try:
            record = json.loads(line.removeprefix(BOM_UTF8))
            check_format(record, self.path)
            return PARSER.validate_python(record | {"line": number})
        except InputError:
            raise
        except ValueError as error:
            raise InputError(
                f"{self.path}, line {number}: this is not a decision. "
                "Restore the file from a copy, or delete that line."
            ) from error


def _is_whole(line: bytes) -> bool:
    try:
        json.loads(line)
    except ValueError:
        return False
    return True


def _sync_folder(folder: Path) -> None:
    """A new file's name is on the disk only once its folder is. Windows has no such step."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
