"""Time `task=label` on a table's reports, repeated to some counts with every clause made new.

python -m experiments.commands.labelling TABLE.csv LANGUAGE COUNT [COUNT ...]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from experiments.commands.measuring import measure, nodule_pl
from experiments.commands.synthetic import distinct_reports


def main(table, language, *counts):
    for count in map(int, counts):
        with TemporaryDirectory() as scratch:
            reports = distinct_reports(pd.read_csv(table)["text"], count)
            reports.to_csv(Path(scratch, "reports.csv"), index=False)
            settings = [f"data.language={language}", "input=reports.csv", "output=labels.csv"]
            usage = measure(nodule_pl("task=label", *settings), Path(scratch))
        print(f"{count:,} reports: {usage}")


if __name__ == "__main__":
    main(*sys.argv[1:])
