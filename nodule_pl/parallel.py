"""Spreading work over threads or processes.

joblib is imported where it is used, so that a small task does not wait for it.
"""

import gc
import os
import pickle
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import lru_cache
from multiprocessing import current_process
from threading import Thread
from typing import Any, TypeVar

from nodule_pl.console import track

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each thread may hold a whole scan, and small networks gain nothing from more.
MAX_THREADS = 8
# Enough for a worker to go on with while the caller uses the results.
ITEMS_AHEAD = 8
# A worker that is given nothing ends after this long.
IDLE_SECONDS = 60


def default_threads() -> int:
    from joblib import cpu_count

    return min(int(cpu_count(only_physical_cores=True)), MAX_THREADS)


def map_in_threads(
    work: Callable[[Item], Result], items: Sequence[Item], description: str
) -> list[Result]:
    """`work` on each item, in order, under a progress bar."""
    with closing(each_in_threads(work, items)) as results:
        return list(track(results, description, len(items)))


def each_in_threads(
    work: Callable[[Item], Result], items: Iterable[Item]
) -> Generator[Result, None, None]:
    """`work` on each item, in order. Closing it drops the items that have not begun."""
    pool = ThreadPoolExecutor(default_threads())
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)


def map_in_processes(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Generator[Result, None, None]:
    """`work` on each item, in order, taking only a few items ahead. Closing it ends the workers.

    Unlike the standard library's, loky's workers do not run the user's script again.
    """
    from joblib.externals.loky import ProcessPoolExecutor

    if current_process().daemon:  # Such a process may start no others.
        yield from map(work, items)
        return
    pickled, waiting = pickle.dumps(work), deque[Future[Result]]()
    # Ctrl-C reaches the workers too, and is this process's to answer.
    pool = ProcessPoolExecutor(
        workers,
        timeout=IDLE_SECONDS,
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    try:
        for item in items:
            waiting.append(pool.submit(_in_a_worker, pickled, os.getpid(), item))
            if len(waiting) > workers * ITEMS_AHEAD:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
        pool.shutdown()


def _in_a_worker(pickled_work: bytes, parent: int, item: object) -> Any:
    result = _begin(pickled_work, parent)(item)
    # What lasts is set aside, or loky would search all of it for garbage every second.
    gc.collect()
    gc.freeze()
    return result


@lru_cache(maxsize=1)
def _begin(pickled_work: bytes, parent: int) -> Any:
    """Once in each worker, so that what the work has cached lasts from item to item."""
    gc.disable()  # Garbage is collected after each item.
    if os.name == "posix":
        Thread(target=_end_with, args=(parent,), daemon=True).start()
    return pickle.loads(pickled_work)


def _end_with(parent: int) -> None:
    """If the parent is killed, its worker would wait for ever to hand over a result."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
