"""Time every task, the Python API and the review server's first answer, on synthetic inputs.

Each row runs on a small input and on one ten times as large. A cold run has nothing cached, and
a warm one has the cold one's cache but none of its results.

python -m experiments.commands [ROW ...]
"""

import subprocess
import sys
from argparse import ArgumentParser
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from experiments.commands.measuring import CommandError, measure
from experiments.commands.reporting import print_headings, print_row, write_results
from experiments.commands.rows import ROWS
from experiments.common import config_for
from nodule_pl.errors import InputError
from nodule_pl.text.attributes.parsing import Parser

SIZES = {"small": 1, "large": 10}


def time_row(name, count, scratch):
    row, folder = ROWS[name], scratch / f"{name}-{count}"
    source = row.write and scratch / f"input-{row.write.__name__}-{count}"
    if source and not source.exists():
        row.write(source, count)
    command = [word.format(input=source, count=count) for word in row.command]
    command.append(f"cache_dir={folder / 'cache'}")
    return {state: measure(command, folder / state, until=row.until) for state in ("cold", "warm")}


def lack_of_parser():
    try:
        Parser(config_for().attributes.parser)
    except InputError as error:
        return str(error)
    return ""


@contextmanager
def busy_neighbour():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as process:
        try:
            yield
        finally:
            process.kill()


def time_rows(names, sizes, scratch):
    """The results, and a note on each row that has none."""
    results, skips, failures = [], [], []
    print_headings("row", "input", "cold", "warm")
    for name in names:
        if ROWS[name].needs_parser and (lack := lack_of_parser()):
            skips.append(f"Left out {name}. {lack}")
            continue
        for count in (ROWS[name].small * SIZES[size] for size in sizes):
            try:
                usages = time_row(name, count, scratch)
            except CommandError as error:
                failures.append(f"{name} failed: {error}")
                break
            print_row(f"`{name}`", f"{count:,} {ROWS[name].unit}", *usages.values())
            figures = {state: asdict(usage) for state, usage in usages.items()}
            results.append({"row": name, "count": count, "unit": ROWS[name].unit, **figures})
    return results, skips, failures


def main(arguments=None):
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--size", choices=SIZES, help="only this one")
    parser.add_argument("--busy", action="store_true", help="beside a process that never rests")
    parser.add_argument("--output", type=Path, default="outputs/bench_commands.json")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"There is no row {unknown[0]}. Name any of {', '.join(ROWS)}.")
    with TemporaryDirectory() as scratch, busy_neighbour() if options.busy else nullcontext():
        sizes = [options.size] if options.size else SIZES
        results, skips, failures = time_rows(options.rows or ROWS, sizes, Path(scratch))
    write_results(options.output, results)
    for skip in skips:
        print(skip)
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
