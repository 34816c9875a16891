"""The one way to spread work over threads or processes, within the user's `threads=`.

loky is imported where it is used, so that a small task does not wait for it.
"""

import gc
import os
import pickle
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from functools import lru_cache
from multiprocessing import current_process
from threading import Thread
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from nodule_pl.console import track
from nodule_pl.errors import InputError
from nodule_pl.permissions import private_folders

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each thread may hold a whole scan, and small networks gain nothing from more.
MAX_THREADS = 8
# Enough for a worker to go on with while the caller uses the results.
ITEMS_AHEAD = 8
# A worker that is given nothing ends after this long.
IDLE_SECONDS = 60
ITK_THREADS = "ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS"
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", ITK_THREADS)

_threads: int | None = None


@contextmanager
def using_threads(threads: int | None) -> Iterator[None]:
    """Round a whole task. It sets `default_threads`, and limits NumPy's."""
    global _threads
    before, _threads = _threads, threads
    try:
        with threadpool_limits(threads, "blas") if threads else nullcontext():
            yield
    finally:
        _threads = before


def default_threads() -> int:
    """The user's `threads=`, or else the cores. In a worker, it is that worker's share."""
    if _threads:
        return _threads
    from loky import cpu_count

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
    if (threads := default_threads()) == 1:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)


def map_in_processes(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Generator[Result, None, None]:
    """`work` on each item, in order, taking only a few items ahead. Closing it ends the workers.

    They share the threads among them. With fewer than two, the work is done in this process.
    Unlike the standard library's, loky's workers do not run the user's script again.
    """
    if workers < 2 or current_process().daemon:  # A daemon may start no others.
        yield from map(work, items)
        return
    import cloudpickle
    from loky import ProcessPoolExecutor

    share = max(default_threads() // workers, 1)
    job = cloudpickle.dumps((work, share, private_folders, os.getpid()))
    waiting = deque[Future[Result]]()
    # Ctrl-C reaches the workers too, and is this process's to answer.
    pool = ProcessPoolExecutor(
        workers,
        timeout=IDLE_SECONDS,
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
        env=dict.fromkeys(THREAD_VARIABLES, str(share)),
    )
    try:
        for item in items:
            waiting.append(pool.submit(_in_a_worker, job, item))
            if len(waiting) > workers * ITEMS_AHEAD:
                yield waiting[0].result()
                waiting.popleft()
        while waiting:
            yield waiting[0].result()
            waiting.popleft()
    except BrokenExecutor as error:
        raise InputError(
            "A worker process died, most likely for lack of memory. Try fewer threads=."
        ) from error
    finally:
        pool.shutdown(kill_workers=bool(waiting))  # An item may take minutes.


def _in_a_worker(job: bytes, item: object) -> Any:
    result = _begin(job)(item)
    # What lasts is set aside, or loky would search all of it for garbage every second.
    gc.collect()
    gc.freeze()
    return result


@lru_cache(maxsize=1)
def _begin(job: bytes) -> Any:
    """Once in each worker, so that what the work has cached lasts from item to item."""
    global _threads
    gc.disable()  # Garbage is collected after each item.
    work, _threads, folders, parent = pickle.loads(job)
    private_folders.update(folders)
    if os.name == "posix":
        Thread(target=_end_with, args=(parent,), daemon=True).start()
    return work


def _end_with(parent: int) -> None:
    """If the parent is killed, its worker would wait for ever to hand over a result."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
