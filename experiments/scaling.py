"""The peak memory of the paper's recipe at full size, on synthetic cohorts.

python -m experiments.scaling
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from experiments.commands.measuring import measure, nodule_pl

COMMON = [
    "experiment=supervised",
    "labels.min_per_value=1",
    "wandb.mode=disabled",
    "trainer.limit_val_batches=0",
]
CASES = {
    "paper, 1 step of 16": ([20, 200], ["recipe=paper", "trainer.max_steps=1"]),
    "paper, 1 step of 16, no padding to skip": (
        [20],
        ["recipe=paper", "trainer.max_steps=1", "image.patch.margin_mm=60"],
    ),
}


def main() -> None:
    with TemporaryDirectory() as scratch:
        for name, (sizes, settings) in CASES.items():
            for size in sizes:
                command = nodule_pl(*COMMON, *settings, f"data.synthetic.nodules={size}")
                print(f"{name}, {size} nodules: {measure(command, Path(scratch))}")


if __name__ == "__main__":
    main()
