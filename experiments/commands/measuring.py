"""The time and peak memory of a command and all its child processes. It needs Linux."""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

CHECKOUT = Path(__file__).parents[2]
SAMPLE_SECONDS = 0.2
LOG_LINES_SHOWN = 15
# Prediction ends so, with all its work done, if one of thousands of phantoms is too faint to see.
UNSEEN_ROWS = re.compile(r"^Error: Left the scores of \d nodules? empty", re.MULTILINE)


class CommandError(Exception):
    """Its message is the end of what the command printed."""


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    peak_gib: float

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.peak_gib:.2f} GiB"


def nodule_pl(*settings):
    return ["-m", "nodule_pl", *map(str, settings)]


def measure(arguments, folder: Path, *, checkout=CHECKOUT, until=None) -> Usage:
    """Run Python with `arguments` in `folder`, where `log.txt` gets what it prints.

    A server is stopped when `until` returns, which is given the lines that it prints.
    """
    folder.mkdir(parents=True, exist_ok=True)
    log, ended, start = folder / "log.txt", Event(), time.perf_counter()
    with log.open("wb") as stream, ThreadPoolExecutor(1) as watcher:
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(checkout.resolve())},
            stdout=subprocess.PIPE if until else stream,
            stderr=stream,
            encoding="utf-8",
        )
        peak_kib = watcher.submit(_peak_kib, process.pid, ended)
        try:
            if answered := until and until(process.stdout):
                process.kill()
            _, status, used = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        finally:
            ended.set()
            process.kill()
            process.communicate()
    printed = log.read_text(encoding="utf-8", errors="replace")
    if status and not answered and not UNSEEN_ROWS.search(printed):
        lines = printed.splitlines()[-LOG_LINES_SHOWN:]
        raise CommandError("\n".join([" ".join(arguments), *lines]))
    return Usage(seconds, used.ru_utime + used.ru_stime, peak_kib.result() / 2**20)


def _peak_kib(pid, ended):
    """Sampled, since the kernel's own figure is for one process, and starts at its parent's.

    Pages that several processes share count once.
    """
    peak = 0
    while not ended.wait(SAMPLE_SECONDS):
        peak = max(peak, _kib(pid, "status", "VmHWM:"))
        if len(family := _family(pid)) > 1:
            peak = max(peak, sum(_kib(member, "smaps_rollup", "Pss:") for member in family))
    return peak


def _family(pid):
    family = [pid]
    with suppress(OSError):  # A process or a thread may end at any moment.
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in listing.read_text().split():
                family += _family(child)
    return family


def _kib(pid, file, key):
    with suppress(OSError, ValueError):
        words = Path(f"/proc/{pid}/{file}").read_text().split()
        return int(words[words.index(key) + 1])
    return 0
