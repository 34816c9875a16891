"""`task=train_text`: train one text model, and test it."""

from nodule_pl.config.config import Config
from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.pages.f1_table import print_f1
from nodule_pl.pages.score_tables import SYNTHETIC_TEXT_NOTE, print_notes
from nodule_pl.supervision.text_models import TextSource
from nodule_pl.training.hardware import prepare_process
from nodule_pl.workflows.cohorts import check_columns, reports_cohort
from nodule_pl.workflows.train_text import run_text


def run(config: Config) -> None:
    prepare_process(config.threads)
    check_columns(config)
    finished = run_text(_text_source(config), config.output_dir, config.cache_dir, config.tracking)
    metrics = finished.metrics
    print_f1(
        f"{config.text_model}, seed {config.seed}: F1 on {metrics['reports']:,} test reports",
        metrics,
    )
    print_notes(metrics, SYNTHETIC_TEXT_NOTE)
    say(f"Run folder: {finished.path}")


def _text_source(config: Config) -> TextSource:
    if config.text_model == "detector":
        raise InputError("text_model=detector is trained by task=train_attributes.")
    cohort = reports_cohort(config)
    return TextSource(config.text_model, config.text, cohort, config.seed, config.data.language)
