"""Time `task=label` and its peak memory (on Linux), on a table's reports repeated to each count.

python -m experiments.labelling_speed TABLE.csv COUNT [COUNT ...]
"""

import csv
import os
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from nodule_pl.cohort.tables import read_table


def measure(texts: list[str], count: int, scratch: Path) -> str:
    table = scratch / "reports.csv"
    with table.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["report_id", "text"])
        writer.writerows(zip(range(count), cycle(texts)))
    arguments = ["task=label", f"input={table}", f"output={scratch / 'labels.csv'}"]
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "nodule_pl", *arguments])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("task=label failed.")
    return (
        f"{count:,} reports: {time.perf_counter() - start:.0f} s, {usage.ru_maxrss / 2**20:.2f} GiB"
    )


def main(table: Path, counts: list[int]) -> None:
    texts = read_table(table, ["text"])["text"].tolist()
    with TemporaryDirectory() as scratch:
        print("\n".join([measure(texts, count, Path(scratch)) for count in counts]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(count) for count in sys.argv[2:]])
