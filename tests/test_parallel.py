import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import closing
from itertools import count, islice

import pytest

from nodule_pl.parallel import ITEMS_AHEAD, map_in_processes
from tests.helpers import REPOSITORY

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

for _ in map_in_processes(bytes, [10**6] * 100, 1):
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
