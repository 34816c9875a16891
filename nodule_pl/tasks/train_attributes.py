"""`task=train_attributes`: train one of the second paper's systems, and test it."""

import pandas as pd

from nodule_pl.config.config import Config
from nodule_pl.console import print_table, say
from nodule_pl.pages.score_tables import SYNTHETIC_TEXT_NOTE, print_notes
from nodule_pl.training.hardware import prepare_process
from nodule_pl.workflows.train_attributes import train_attributes


def run(config: Config) -> None:
    prepare_process(config.threads)
    finished = train_attributes(config)
    metrics, name = finished.metrics, f"{finished.method}, seed {finished.seed}"
    table = pd.DataFrame(metrics["scores"]).T.map("{:.3f}".format)
    table["mentions"] = pd.Series(metrics["mentions"]).astype(str)
    print_table(f"{name}: the test split", table.reset_index(names="relation"))
    if finished.method.endswith("rules"):
        say(f"Table II's patterns decided {metrics['decided_by_rule']:,} of the mentions.")
    print_notes(metrics, SYNTHETIC_TEXT_NOTE)
    say(f"Run folder: {finished.path}")
