"""What the experiments' scripts share."""

import os
import subprocess
import sys
import time

from hydra import compose, initialize_config_dir

from nodule_pl.tasks.arguments import for_hydra
from nodule_pl.tasks.cli import CONF
from nodule_pl.tasks.config import Config, read_config


def config_for(*overrides: str) -> Config:
    with initialize_config_dir(str(CONF), version_base="1.3"):
        return read_config(compose("config", for_hydra(list(overrides))))


def run_measured(*arguments: str) -> str:
    """Run the real command, and describe its time and (on Linux) its peak memory."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "nodule_pl", *arguments])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The command failed.")
    return f"{time.perf_counter() - start:.0f} s, {usage.ru_maxrss / 2**20:.2f} GiB"
