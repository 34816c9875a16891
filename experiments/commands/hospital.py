"""Time check, train, predict and compare on a synthetic cohort of a hospital's size.

python -m experiments.commands.hospital FOLDER [--nodules 30000] [--reports 200000]

The cohort is written into FOLDER on first use, and takes 160 kB a nodule. The commands run in that
order and share one cache, which starts empty.
"""

import sys
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from experiments.commands.measuring import CommandError, measure, nodule_pl
from experiments.commands.reporting import print_headings, print_row, write_results
from experiments.commands.synthetic import write_hospital
from nodule_pl.storage import atomic


def commands(root, epochs):
    return {
        "check": [f"data.root={root}"],
        "train": [f"data.root={root}", f"trainer.max_epochs={epochs}"],
        "predict": [
            "model=outputs/*/*/proposed-seed0",
            f"input={root / 'nodules.csv'}",
            "output=scores.csv",
        ],
        "compare": [],
    }


def time_tasks(root, epochs, folder):
    print_headings("task", "time", "CPU time", "peak memory", "page")
    for task, settings in commands(root, epochs).items():
        earlier = {*folder.rglob("*.html")}
        usage = measure(nodule_pl(f"task={task}", *settings), folder)
        pages = {*folder.rglob("*.html")} - earlier
        page_mb = max((page.stat().st_size / 1e6 for page in pages), default=None)
        times = [f"{usage.seconds:.0f} s", f"{usage.cpu_seconds:.0f} s"]
        page = f"{page_mb:.1f} MB" if pages else "–"
        print_row(f"`{task}`", *times, f"{usage.peak_gib:.2f} GiB", page)
        yield {"row": task, "cohort": root.name, **asdict(usage), "page_mb": page_mb}


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--nodules", type=int, default=30_000)
    parser.add_argument("--reports", type=int, default=200_000)
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--output", type=Path, default="outputs/bench_hospital.json")
    options = parser.parse_args()
    if options.reports < options.nodules:
        parser.error("Give at least as many reports as nodules.")
    root = options.folder.resolve() / f"nodules{options.nodules}-reports{options.reports}"
    if not root.exists():
        with atomic(root) as draft:
            write_hospital(draft, options.nodules, options.reports)
    with TemporaryDirectory(dir=root.parent) as scratch:
        write_results(options.output, [*time_tasks(root, options.epochs, Path(scratch))])


if __name__ == "__main__":
    try:
        main()
    except CommandError as error:
        sys.exit(str(error))
