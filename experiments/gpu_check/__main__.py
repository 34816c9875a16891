"""Train, resume, predict and locate on a GPU, compare with the CPU, and time Table I.

python -m experiments.gpu_check [--rehearse]
"""

import sys
import time
import traceback
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from experiments.commands.measuring import CommandError
from experiments.commands.reporting import print_headings, print_row
from experiments.gpu_check.agreement import Trial
from experiments.gpu_check.finding import Finding
from experiments.gpu_check.speed import table_one_speed
from nodule_pl.training.hardware import GPU, NO_GPU

TIMED_ROUNDS = {GPU: 10, "cpu": 1}


def findings_of(steps):
    """A step that breaks is one failure, and the others still run."""
    for name, step in steps.items():
        try:
            yield from step()
        except Exception as error:
            print(
                error if isinstance(error, CommandError) else traceback.format_exc(),
                file=sys.stderr,
            )
            yield Finding(name, "the error above", "no error", passed=False)


def check(device, scratch):
    trial = Trial(device, scratch)
    trial.write_inputs()
    return findings_of(
        {
            "train": trial.training,
            "resume": trial.resuming,
            "train Table I": trial.training_table_one,
            "predict": trial.predicting,
            "locate": trial.locating,
            "time Table I": lambda: table_one_speed(
                device, scratch / "paper", scratch / "cache", TIMED_ROUNDS[device]
            ),
        }
    )


def main(arguments=None):
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rehearse", action="store_true", help="with the CPU in the GPU's place")
    rehearsing, start = parser.parse_args(arguments).rehearse, time.perf_counter()
    if not (rehearsing or torch.cuda.is_available()):
        sys.exit(f"Nothing was checked: {NO_GPU}")
    subject = "The rehearsal, which says nothing of any GPU," if rehearsing else "The GPU check"
    failures = 0
    with TemporaryDirectory() as scratch:
        print_headings("check", "found", "wanted", "result")
        for finding in check("cpu" if rehearsing else GPU, Path(scratch)):
            verdict = "pass" if finding.passed else "FAIL"
            print_row(finding.what, finding.found, finding.wanted, verdict)
            failures += not finding.passed
    took = f"in {time.perf_counter() - start:.0f} s, with torch {torch.__version__}"
    if failures:
        sys.exit(f"\n{subject} failed {failures} of its checks, {took}.")
    print(f"\n{subject} passed, {took}.")


if __name__ == "__main__":
    main()
