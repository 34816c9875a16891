"""`task=train_text`: train one text model, and test it."""

from nodule_pl.config.config import Config
from nodule_pl.console import say
from nodule_pl.pages.f1_table import print_f1
from nodule_pl.pages.score_tables import SYNTHETIC_TEXT_NOTE, print_notes
from nodule_pl.training.hardware import prepare_process
from nodule_pl.workflows.train_text import train_text


def run(config: Config) -> None:
    prepare_process(config.threads)
    finished = train_text(config)
    metrics, name = finished.metrics, f"{finished.method}, seed {finished.seed}"
    print_f1(f"{name}: F1 on {metrics['reports']:,} test reports", metrics)
    print_notes(metrics, SYNTHETIC_TEXT_NOTE)
    say(f"Run folder: {finished.path}")
