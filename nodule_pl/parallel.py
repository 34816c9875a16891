"""Spreading file work over threads."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from joblib import cpu_count

from nodule_pl.console import track

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each thread may hold a whole scan, and small networks gain nothing from more.
MAX_THREADS = 8


def default_threads() -> int:
    return min(int(cpu_count(only_physical_cores=True)), MAX_THREADS)


def map_in_threads(
    work: Callable[[Item], Result], items: Sequence[Item], description: str
) -> list[Result]:
    """`work` on each item, in order, under a progress bar."""
    pool = ThreadPoolExecutor(default_threads())
    try:
        return list(track(pool.map(work, items), description, len(items)))
    finally:
        pool.shutdown(cancel_futures=True)
