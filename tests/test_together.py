"""A command's files appear together or not at all, wherever it is stopped."""

import errno
import os
import shutil
import signal
import sys
from itertools import count
from pathlib import Path

import pytest

from nodule_pl.errors import InputError
from nodule_pl.outputs import Outputs, finish_pending
from nodule_pl.storage import file_digest, write_text
from nodule_pl.tables.format import OUR_FORMAT
from nodule_pl.tables.reading import find_table, read_table

OUTPUTS = Outputs("predict")
OLD = {"a.csv": "n\nold", "b.csv": "n\nold", "export/gone.dcm": "old"}
NEW = {"a.csv": "n\nnew", "b.csv": "n\nnew", "export/new.dcm": "new"}
CHANGES_TO_THE_DISK = ("os.rename", "os.mkdir", "os.remove", "os.rmdir", "os.chmod", "open")
forks = pytest.mark.skipif(sys.platform == "win32", reason="it cannot fork")


def write(folder, contents):
    with OUTPUTS.together(folder) as files:
        files.remove(folder.glob("export/*.dcm"))
        for name, text in contents.items():
            write_text(files.draft(folder / name), text)


def visible(folder):
    files = [file.relative_to(folder) for file in folder.rglob("*") if file.is_file()]
    shown = [file for file in files if ".nodule_pl" not in file.parts]
    return {file.as_posix(): (folder / file).read_text() for file in shown}


def hidden(folder):
    return {entry.name for entry in folder.glob("**/.nodule_pl/*")}


def receipts(contents):
    return {f"{Path(name).name}.json" for name in contents}


def stopped(folder, stop, is_time):
    """Writes the new files in a child, which is stopped once. Says whether it came to that."""
    if child := os.fork():
        return bool(os.waitpid(child, 0)[1])
    stops = []

    def watch(event, arguments):
        if event in CHANGES_TO_THE_DISK and not stops and is_time(event, arguments):
            stops.append(event)
            stop()

    try:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
        sys.addaudithook(watch)
        write(folder, NEW)
    finally:
        os._exit(len(stops))


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def terminate():
    os.kill(os.getpid(), signal.SIGTERM)


def fill_the_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


def killed_before_b(folder):
    write(folder, OLD)
    onto_b = lambda event, paths: (  # noqa: E731
        event == "os.rename" and paths[0] != paths[1] == str(folder / "b.csv")
    )
    assert stopped(folder, kill, onto_b)
    assert (visible(folder)["a.csv"], visible(folder)["b.csv"]) == (NEW["a.csv"], OLD["b.csv"])


@forks
@pytest.mark.parametrize("stop", [kill, terminate, fill_the_disk])
def test_a_stop_at_any_step_leaves_the_old_files_or_the_new(tmp_path, stop):
    write(tmp_path / "old", OLD)
    outcomes = []
    for step in count():
        folder, steps = shutil.copytree(tmp_path / "old", tmp_path / str(step)), count(-step)
        if not stopped(folder, stop, lambda *_, steps=steps: next(steps) == 0):
            break
        assert {*visible(folder)} <= {*OLD, *NEW}
        assert stop is kill or visible(folder) in (OLD, NEW)
        finish_pending(folder)
        outcomes.append(visible(folder))
        assert outcomes[-1] in (OLD, NEW)
        assert hidden(folder) == receipts(outcomes[-1])
        assert all(OUTPUTS.is_unchanged(folder / name) for name in outcomes[-1])
    assert OLD in outcomes
    assert NEW in outcomes


@forks
@pytest.mark.parametrize(
    "read",
    [
        lambda folder: find_table(folder, "b"),
        lambda folder: read_table(folder / "b.csv", ["n"], OUR_FORMAT),
    ],
)
def test_reading_a_moved_folder_finishes_what_was_committed(tmp_path, read):
    killed_before_b(tmp_path / "here")
    read((tmp_path / "here").rename(tmp_path / "there"))
    assert visible(tmp_path / "there") == NEW


@forks
def test_an_edit_made_after_a_kill_is_kept(tmp_path):
    killed_before_b(tmp_path)
    (tmp_path / "b.csv").write_text("mine")
    finish_pending(tmp_path)
    assert visible(tmp_path) == NEW | {"b.csv": "mine", "b-2.csv": NEW["b.csv"]}


def test_the_drafts_of_a_live_command_are_left_alone(tmp_path):
    with OUTPUTS.together(tmp_path) as files:
        files.draft(tmp_path / "c.csv").write_text("slow")
        write(tmp_path, NEW)
    assert visible(tmp_path) == NEW | {"c.csv": "slow"}


def test_a_file_that_was_merged_is_replaced_whoever_changed_it(tmp_path):
    write(tmp_path, OLD)
    edited, removed = tmp_path / "a.csv", tmp_path / "b.csv"
    for file in (edited, removed):
        file.write_text("mine")
    assert not OUTPUTS.is_unchanged(edited)
    with Outputs("import_pacs").together(tmp_path) as files:
        files.draft(edited, replacing=file_digest(edited)).write_text("merged")
        files.draft(tmp_path / "c.csv", replacing=None).write_text("first")
        files.remove([removed], replacing=file_digest(removed))
        files.remove([tmp_path / "export/gone.dcm"])  # Another task's
    assert visible(tmp_path) == {"a.csv": "merged", "c.csv": "first", "export/gone.dcm": "old"}
    assert OUTPUTS.is_unchanged(edited)


@pytest.mark.parametrize("removing", [False, True])
@pytest.mark.parametrize("meanwhile", ["changed", "created", "deleted", "opened"])
def test_a_file_that_changed_after_it_was_merged_stops_everything(
    tmp_path, monkeypatch, meanwhile, removing
):
    def replace_as_windows_does(source, target, replace=Path.replace):
        if target == file:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    def merge():
        with OUTPUTS.together(tmp_path) as files:
            files.draft(tmp_path / "a.csv").write_text("new")
            if removing:
                files.remove([file], replacing=read)
            else:
                files.draft(file, replacing=read).write_text("merged")

    write(tmp_path, OLD)
    file = tmp_path / "b.csv"
    read = None if meanwhile == "created" else file_digest(file)
    if meanwhile == "changed":
        file.write_text("mine")
    elif meanwhile == "deleted":
        file.unlink()
    elif meanwhile == "opened":
        monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    before = visible(tmp_path)
    with pytest.raises(InputError, match=r"b\.csv (was changed|is open)"):
        merge()
    assert (visible(tmp_path), hidden(tmp_path)) == (before, receipts(OLD))


def test_a_journal_cannot_reach_outside_its_folder(tmp_path):
    pending = tmp_path / "cohort/.nodule_pl/pending"
    pending.mkdir(parents=True)
    (pending / "draft").write_text("theirs")
    step = '{"path": "../outside", "draft": "draft", "replaces": null}'
    (pending / "journal.json").write_text(f'{{"format_version": 4, "steps": [{step}]}}')
    with pytest.raises(InputError, match="damaged"):
        finish_pending(tmp_path / "cohort")
    assert not (tmp_path / "outside").exists()
