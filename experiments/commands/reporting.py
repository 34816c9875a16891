"""A benchmark's results, as a Markdown table and as JSON."""

import json
import os
import platform
from pathlib import Path


def print_row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_headings(*headings):
    print_row(*headings)
    print("|---" * len(headings) + "|", flush=True)


def write_results(path: Path, rows):
    machine = {
        "machine": platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "load_average": os.getloadavg()[1],
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(machine | {"rows": rows}, indent=1), encoding="utf-8")
    print(f"\nWritten to {path}")
