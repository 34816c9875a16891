"""Whichever library meets a full disk, the user gets one line, and no file."""

import errno
import re
import sqlite3
import subprocess
import sys

import pytest

from nodule_pl.sources.synthetic.training_text import builtin_reports
from tests.helpers import REPOSITORY, command, refusal


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
@pytest.mark.parametrize("output", ["labels.csv", "labels.xlsx", "export"])
def test_a_full_disk_gives_one_line_and_leaves_nothing(tmp_path, output):
    def allow_only_small_files():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    builtin_reports(100).to_csv(table := tmp_path / "in.csv", index=False)
    task = ["task=example_export"] if output == "export" else ["task=label", f"input={table}"]
    done = subprocess.run(
        command(*task, f"output={tmp_path / output}", "threads=1"),
        cwd=REPOSITORY,
        capture_output=True,
        text=True,
        preexec_fn=allow_only_small_files,
    )
    assert done.returncode == 1
    assert re.fullmatch(r"Error: No space is left to write .*\n", done.stderr)
    assert [*tmp_path.iterdir()] == [table]


@pytest.mark.parametrize(
    "error",
    [
        OSError(errno.EDQUOT, "Disk quota exceeded", "somewhere"),
        sqlite3.OperationalError("database or disk is full"),
        RuntimeError("Process 0 terminated:\nOSError: [Errno 28] No space left on device"),
    ],
)
def test_a_librarys_own_error_for_a_full_disk_is_explained(monkeypatch, capsys, error):
    def run(_):
        raise ValueError("Writing failed") from error

    monkeypatch.setattr("nodule_pl.tasks.label.run", run)
    assert refusal(capsys, "task=label").startswith("Error: No space is left")
