"""Time everyday commands in this checkout and in another, in turn, on real data.

python -m experiments.commands.against CHECKOUT DATA [ROW ...]

DATA holds `lidc/`, `reports_ja/real.csv` and `reports_en/labelled.csv`. Both checkouts run in this
environment. A ratio is the median, over the rounds, of the other's time over ours.
"""

import json
import sys
from argparse import ArgumentParser
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

import pandas as pd

from experiments.commands.measuring import CHECKOUT, CommandError, measure, nodule_pl
from experiments.commands.reporting import print_headings, print_row, write_results
from experiments.commands.synthetic import distinct_reports
from nodule_pl.labels.f1 import f1_summary
from nodule_pl.labels.lung import REPORT_LABELS

REPORTS = {"ja": "reports_ja/real.csv", "en": "reports_en/labelled.csv"}
FEW = 10


@dataclass
class Contender:
    """Each command returns its usage, and a figure for the quality of its result."""

    checkout: Path
    data: Path
    scratch: Path
    run: Path | None = None

    def label(self, language, count, *, after_first_use=False, reworded=True):
        folder = self._new_folder()
        real = pd.read_csv(self.data / REPORTS[language])
        for rows in [FEW, count] if after_first_use else [count]:
            distinct_reports(real["text"], rows, reworded=reworded).to_csv(
                folder / f"{rows}.csv", index=False
            )
            files = [f"input={rows}.csv", f"output=labels-{rows}.csv"]
            usage = self._measure(folder, "task=label", f"data.language={language}", *files)
        labels = pd.read_csv(folder / f"labels-{count}.csv", nrows=len(real))[REPORT_LABELS]
        f1 = f1_summary(labels, real.loc[labels.index, REPORT_LABELS])["micro_f1"]
        return usage, f"micro-F1 {f1:.3f}"

    def train(self):
        folder = self._new_folder()
        usage = self._measure(folder, "experiment=proposed", f"data.root={self.data / 'lidc'}")
        (metrics,) = folder.glob("outputs/*/*/proposed-seed0/metrics.json")
        self.run = metrics.parent
        return usage, f"AUC {json.loads(metrics.read_bytes())['mean_auc']:.3f}"

    def score(self):
        if self.run is None:
            self.train()
        folder, row = self._new_folder(), pd.read_csv(self.data / "lidc/nodules.csv", nrows=1)
        row.assign(image=self.data / "lidc" / row["image"][0]).to_csv(
            folder / "nodule.csv", index=False
        )
        files = [f"model={self.run}", "input=nodule.csv", "output=scores.csv"]
        return self._measure(folder, "task=predict", *files), "–"

    def _new_folder(self):
        return Path(mkdtemp(dir=self.scratch))

    def _measure(self, folder, *settings):
        return measure(nodule_pl(*settings), folder, checkout=self.checkout)


def commands(many):
    return {
        "japanese": (f"label {FEW} Japanese reports", lambda one: one.label("ja", FEW)),
        "english": (f"label {FEW} English reports", lambda one: one.label("en", FEW)),
        "repeated": (
            f"label {many:,} Japanese reports, whose clauses recur, after the first use",
            lambda one: one.label("ja", many, after_first_use=True, reworded=False),
        ),
        "many": (
            "the same, with every clause new",
            lambda one: one.label("ja", many, after_first_use=True),
        ),
        "train": ("`experiment=proposed` on LIDC", Contender.train),
        "score": ("score one nodule", Contender.score),
    }


def race(title, command, pair, rounds):
    usages, qualities = {who: [] for who in pair}, {}
    for number in range(rounds):
        # Whoever goes second finds the data in the disk's cache.
        for who in reversed(pair) if number % 2 else pair:
            usage, qualities[who] = command(pair[who])
            usages[who].append(usage)
    ratio = median(
        theirs.seconds / ours.seconds for theirs, ours in zip(*usages.values(), strict=True)
    )
    times = [f"{median(usage.seconds for usage in usages[who]):.1f} s" for who in pair]
    print_row(title, *times, f"{ratio:.2f}×", *(qualities[who] for who in pair))
    return {"ratio": ratio} | {
        who: {"quality": qualities[who], "rounds": [*map(asdict, usages[who])]} for who in pair
    }


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(commands(0))}")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--many", type=int, default=20_000, help="reports in the larger tables")
    parser.add_argument("--output", type=Path, default="outputs/bench_against.json")
    options = parser.parse_args()
    rows = commands(options.many)
    if unknown := [name for name in options.rows if name not in rows]:
        parser.error(f"There is no row {unknown[0]}. Name any of {', '.join(rows)}.")
    if not (options.checkout / "nodule_pl").is_dir():  # The installed package would stand in.
        parser.error(f"{options.checkout} holds no folder nodule_pl. Name a checkout.")
    print_headings("command", "other", "this", "ratio", "other's result", "this one's")
    with TemporaryDirectory() as scratch:
        pair = {
            who: Contender(checkout, options.data.resolve(), Path(scratch))
            for who, checkout in {"other": options.checkout, "this": CHECKOUT}.items()
        }
        results = [
            {"row": name, **race(*rows[name], pair, options.rounds)}
            for name in options.rows or rows
        ]
    write_results(options.output, results)


if __name__ == "__main__":
    try:
        main()
    except CommandError as error:
        sys.exit(str(error))
