import errno
import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from nodule_pl.errors import InputError
from nodule_pl.outputs import Outputs
from nodule_pl.parallel import map_in_processes
from nodule_pl.storage import atomic, cached, exclusive, read_record, write_text
from tests.helpers import config_for, only_run, run_here

posix = pytest.mark.skipif(sys.platform == "win32", reason="it has other permissions and locks")


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode) & 0o777


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    def fill_the_disk(path):
        with atomic(path) as draft:
            draft.write_text("half")
            raise OSError("No space left on device")

    path = tmp_path / "table.csv"
    path.write_text("old")
    with pytest.raises(OSError, match="No space"):
        fill_the_disk(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("contents", "remedy"),
    [('{"format_version": 99}', "Upgrade"), ("{", "damaged"), ("[]", "no format version")],
)
def test_records_that_cannot_be_trusted_are_refused(tmp_path, contents, remedy):
    (tmp_path / "metrics.json").write_text(contents)
    with pytest.raises(InputError, match=remedy):
        read_record(tmp_path / "metrics.json")


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda _: b"\xff", lambda _: b"[]", lambda data: data.replace(b"7.5", b"7.6")],
)
def test_a_cached_result_is_made_once_and_again_if_it_is_damaged(tmp_path, damage):
    make = Mock(return_value={"size": (7.5, 2)})
    assert [cached(tmp_path, ["a", 1], make) for _ in range(2)] == [{"size": [7.5, 2]}] * 2
    assert make.call_count == 1
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [cached(tmp_path, ["a", 1], make) for _ in range(2)] == [{"size": [7.5, 2]}] * 2
    assert make.call_count == 2
    assert cached(tmp_path, ["a", 2], list) == cached(None, ["a", 1], list) == []


def test_threads_that_write_in_one_folder_leave_only_their_files(tmp_path):
    names = [*map(str, range(400))]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda name: write_text(tmp_path / name, name), names))
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {n: n for n in names}


@posix
def test_a_run_keeps_its_cache_and_its_patients_to_their_owner(usual_umask, quick, tmp_path):
    run_here(*quick, "experiment=manual", f"cache_dir={tmp_path}/cache", f"output_dir={tmp_path}")
    run = only_run(tmp_path)
    assert (mode(tmp_path / "cache"), mode(run / "model.patients.json")) == (0o700, 0o600)
    assert mode(run / "model.pt") == 0o644


@posix
def test_a_cache_that_a_worker_creates_is_private(usual_umask, tmp_path):
    cache = config_for(f"cache_dir={tmp_path / 'cache'}").cache_dir
    list(map_in_processes(lambda key: cached(cache / "scans", key, list), [1, 2], 2))
    assert mode(cache) == 0o700


@posix
@pytest.mark.parametrize(
    ("made", "folders", "files"),
    [(0o2770, 0o770, 0o660), (0o775, 0o770, 0o660), (0o755, 0o700, 0o600), (0o1777, 0o700, 0o600)],
)
def test_a_cache_that_the_user_made_serves_those_who_may_write_in_it(
    usual_umask, tmp_path, made, folders, files
):
    tmp_path.chmod(made)
    cache = config_for(f"cache_dir={tmp_path}").cache_dir
    cached(cache / "scans", "key", list)
    write_text(cache / "patches" / "a" / "b", "")
    with exclusive(cache / "index.sqlite"):
        (cache / "index.sqlite").touch()
    assert stat.S_IMODE(cache.stat().st_mode) == made
    assert {(path.is_dir(), mode(path)) for path in cache.rglob("*")} == {
        (True, folders),
        (False, files),
    }


@posix
@pytest.mark.parametrize("fault", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_disk_without_locks_still_takes_one_writer_at_a_time(tmp_path, monkeypatch, fault):
    def add_one(_):
        with exclusive(total), Outputs("label").writing(total) as output:
            output.draft.write_text(total.read_text() + "1" if total.exists() else "1")

    monkeypatch.setattr("fcntl.flock", Mock(side_effect=OSError(fault, os.strerror(fault))))
    total = tmp_path / "total"
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(add_one, range(9)))
    assert total.read_text() == "1" * 9
    assert [file.name for file in (tmp_path / ".nodule_pl").iterdir()] == ["total.json"]
