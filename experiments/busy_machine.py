"""Time a default run with nothing cached, alone and beside one process that never rests."""

import subprocess
import sys
from tempfile import TemporaryDirectory

from experiments.common import run_measured


def default_run():
    with TemporaryDirectory() as folder:
        return run_measured(f"output_dir={folder}", *sys.argv[1:])


if __name__ == "__main__":
    quiet = default_run()
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as hog:
        try:
            busy = default_run()
        finally:
            hog.kill()
    print(f"Quiet: {quiet}. Busy: {busy}.")
