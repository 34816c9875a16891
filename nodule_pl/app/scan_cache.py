"""The few scans that are kept open. The page knows each by a key, and can name no file."""

import time
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock

from nodule_pl.app.open_scan import OpenScan
from nodule_pl.app.queue import Json
from nodule_pl.storage import digest
from nodule_pl.tables.problems import Row

KEPT, OPENED_AHEAD = 6, 2
# The item that has just been sent is drawn before the next scans are read.
DRAWING_SECONDS = 0.2


class ScanCache:
    def __init__(self) -> None:
        self._sources: dict[str, tuple[str, str]] = {}
        self._opened: dict[str, Future[OpenScan]] = {}
        self._lock = Lock()
        self._now, self._ahead = ThreadPoolExecutor(2), ThreadPoolExecutor(1)

    def __contains__(self, key: str) -> bool:
        return key in self._sources

    def __getitem__(self, key: str) -> OpenScan:
        return self._opening(key, self._now).result()

    def key_of(self, row: Row) -> str:
        source = row["image"], row["series"]
        self._sources[key := digest(source)[:16]] = source
        return key

    def describe(self, row: Row) -> Json:
        key = self.key_of(row)
        return {"key": key, **self[key].extent()}

    def open_ahead(self, rows: Iterable[Row]) -> None:
        """While the person looks at one scan, the next are read."""
        for key in [*dict.fromkeys(map(self.key_of, rows))][:OPENED_AHEAD]:
            if key not in self._opened:
                self._ahead.submit(time.sleep, DRAWING_SECONDS)
            self._opening(key, self._ahead)

    def _opening(self, key: str, workers: ThreadPoolExecutor) -> Future[OpenScan]:
        with self._lock:
            scan = self._opened.pop(key, None)
            has_failed = scan is not None and scan.done() and scan.exception()
            if scan is None or has_failed or (workers is self._now and scan.cancel()):
                scan = workers.submit(OpenScan.of, *self._sources[key])
            self._opened[key] = scan
            if len(self._opened) > KEPT:
                del self._opened[next(iter(self._opened))]
            return scan
