"""Time `task=label` and its peak memory (on Linux), on a table's reports repeated to each count.

python -m experiments.labelling_speed TABLE.csv COUNT [COUNT ...]
"""

import csv
import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from experiments.common import run_measured
from nodule_pl.tables.format import AS_FOUND
from nodule_pl.tables.reading import read_table


def measure(texts: list[str], count: int, scratch: Path) -> str:
    table = scratch / "reports.csv"
    with table.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["report_id", "text"])
        writer.writerows(zip(range(count), cycle(texts)))
    arguments = ["task=label", f"input={table}", f"output={scratch / 'labels.csv'}"]
    return f"{count:,} reports: {run_measured(*arguments)}"


def main(table: Path, counts: list[int]) -> None:
    texts = read_table(table, ["text"], AS_FOUND)["text"].tolist()
    with TemporaryDirectory() as scratch:
        print("\n".join([measure(texts, count, Path(scratch)) for count in counts]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(count) for count in sys.argv[2:]])
