import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from itertools import count, islice

import pytest

from nodule_pl.errors import InputError
from nodule_pl.parallel import (
    ITEMS_AHEAD,
    default_threads,
    map_in_processes,
    map_in_threads,
    using_threads,
)
from tests.helpers import REPOSITORY, run_here

UNGUARDED_SCRIPT = """
from joblib import Parallel, delayed
from nodule_pl.parallel import map_in_processes

def job():
    return [*map_in_processes(abs, [-1, -2], 2)]

print("started", job(), Parallel(2)([delayed(job)()]))
"""
KILLED_SCRIPT = """
import os, signal
from nodule_pl.parallel import map_in_processes

for _ in map_in_processes(bytes, [10**6] * 100, 2):
    os.kill(os.getpid(), signal.SIGKILL)
"""


def children():
    return {child.pid for child in multiprocessing.active_children()}


def test_results_keep_their_order_and_the_items_are_not_all_taken_at_once():
    before, items = children(), count()
    with closing(map_in_processes(str, items, 2)) as results:
        assert [*islice(results, 50)] == [*map(str, range(50))]
        assert len(children() - before) == 2
    assert next(items) <= 50 + 2 * ITEMS_AHEAD
    assert children() <= before


def test_a_workers_error_reaches_the_caller_and_ends_the_workers():
    before = children()
    with pytest.raises(ValueError, match="three"):
        list(map_in_processes(int, ["1", "2", "three", "4"], 2))
    assert children() <= before


def test_it_works_in_an_unguarded_script_and_in_a_joblib_job(tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    environment = os.environ | {"PYTHONPATH": str(REPOSITORY)}
    shown = subprocess.check_output([sys.executable, script], env=environment, timeout=120)
    assert shown.decode().splitlines() == ["started [1, 2] [[1, 2]]"]


@pytest.mark.skipif(os.name != "posix", reason="only there is a worker given to another parent")
def test_a_worker_ends_when_its_parent_is_killed():
    # The worker shares the pipes, so they close only when it has ended.
    done = subprocess.run(
        [sys.executable, "-c", KILLED_SCRIPT], cwd=REPOSITORY, capture_output=True, timeout=50
    )
    assert done.returncode == -signal.SIGKILL


@pytest.mark.parametrize("threads", [1, 3])
def test_the_commands_threads_are_the_threads_that_work(tmp_path, monkeypatch, threads):
    def work(_):
        all_busy.wait()
        return threading.get_ident()

    def write_export(folder, *_):
        folder.mkdir()
        used.update(map_in_threads(work, range(6), ""))

    used, all_busy, usual = set(), threading.Barrier(threads, timeout=20), default_threads()
    monkeypatch.setattr("nodule_pl.tasks.example_export.write_export", write_export)
    run_here("task=example_export", f"output={tmp_path / 'out'}", f"threads={threads}")
    assert len(used) == threads
    assert default_threads() == usual


def test_one_worker_is_this_process_and_several_share_the_threads():
    def look(_):
        return os.getpid(), default_threads(), os.environ.get("OMP_NUM_THREADS")

    with using_threads(7):
        ((process, threads, _),) = map_in_processes(look, [0], 1)
        assert (process, threads) == (os.getpid(), 7)
        assert {seen[1:] for seen in map_in_processes(look, range(4), 2)} == {(3, "3")}


def test_a_worker_that_dies_is_reported_with_a_remedy():
    with pytest.raises(InputError, match="threads="):
        list(map_in_processes(os._exit, [1, 1], 2))


def test_closing_does_not_wait_for_the_items_that_have_begun():
    with closing(map_in_processes(time.sleep, [0, 3600, 3600, 3600], 2)) as results:
        next(results)
