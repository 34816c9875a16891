"""How an epoch's time and the peak memory grow with the cohort, on synthetic cohorts.

python -m experiments.scaling
"""

from tempfile import TemporaryDirectory

from experiments.common import run_measured

COMMON = [
    "experiment=supervised",
    "labels.min_per_value=1",
    "wandb.mode=disabled",
    "trainer.limit_val_batches=0",
]
CASES = {
    "compact, 4 epochs": ([200, 2000], ["trainer.max_epochs=4"]),
    "paper, 1 step of 16": ([20, 200], ["recipe=paper", "trainer.max_steps=1"]),
    "paper, 1 step of 16, no padding to skip": (
        [20],
        ["recipe=paper", "trainer.max_steps=1", "image.patch.margin_mm=60"],
    ),
}


def main() -> None:
    lines = []
    with TemporaryDirectory() as scratch:
        for name, (sizes, settings) in CASES.items():
            for size in sizes:
                arguments = [
                    *COMMON,
                    *settings,
                    f"data.synthetic.nodules={size}",
                    f"output_dir={scratch}",
                ]
                lines.append(f"{name}, {size} nodules: {run_measured(*arguments)}")
    print("\n".join(lines))


if __name__ == "__main__":
    main()
