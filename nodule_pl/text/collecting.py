"""Holding back the garbage collector while reports are read."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 500_000


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Reading makes many objects and little garbage. Looking for it takes a sixth of the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
