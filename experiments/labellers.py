"""Score every labeller on labelled tables that none of them trained on.

python -m experiments.labellers TABLE.csv [TABLE.csv ...]
"""

import sys
from pathlib import Path
from typing import get_args

import pandas as pd

from experiments.common import config_for
from nodule_pl.cohort.reports import read_reports
from nodule_pl.console import console, print_table
from nodule_pl.labels.f1 import f1_summary
from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.supervision.text_models import TextSource
from nodule_pl.tables.problems import Problems
from nodule_pl.tasks.train_text import train_text
from nodule_pl.text.labelling import label_reports
from nodule_pl.text.settings import TextModelName
from nodule_pl.training.hardware import prepare_process


def main(paths: list[Path]) -> None:
    config = config_for()
    prepare_process(config.threads)
    tables = {path.name: read_reports(path, Problems()) for path in paths}
    rows = []
    for name in (name for name in get_args(TextModelName) if name != "detector"):
        source = TextSource(name, config.text, None, config.seed)
        run = train_text(config_for("task=train_text", f"text_model={name}"))
        model, results = source.model(config.cache_dir)[0], {"synthetic": run.metrics}
        for file, reports in tables.items():
            labels = [main.labels for main in label_reports(reports["text"], model)]
            predicted = pd.DataFrame(labels, reports.index, REPORT_LABELS)
            results[file] = f1_summary(predicted, reports[REPORT_LABELS])
        cells = {
            file: "{micro_f1:.3f} / {macro_f1:.3f}".format(**f1) for file, f1 in results.items()
        }
        rows.append({"text_model": name, **cells})
    print_table("micro / macro F1", pd.DataFrame(rows))


if __name__ == "__main__":
    console.quiet = False
    main([Path(argument) for argument in sys.argv[1:]])
