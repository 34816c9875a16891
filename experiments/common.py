"""What the experiments' scripts share."""

import os
import subprocess
import sys
import time

from nodule_pl.tasks.composing import compose_config
from nodule_pl.tasks.config import Config


def config_for(*overrides: str) -> Config:
    return compose_config(overrides)


def run_measured(*arguments: str) -> str:
    """Run the real command, and describe its time and (on Linux) its peak memory."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "nodule_pl", *arguments])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The command failed.")
    return f"{time.perf_counter() - start:.0f} s, {usage.ru_maxrss / 2**20:.2f} GiB"
