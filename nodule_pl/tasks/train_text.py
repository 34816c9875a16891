"""`task=train_text`: train one text model, and test it."""

from nodule_pl.console import say
from nodule_pl.tasks.cohorts import check_columns, text_source
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.score_tables import SYNTHETIC_TEXT_NOTE, print_f1
from nodule_pl.training.hardware import prepare_process
from nodule_pl.workflows.train_text import run_text


def run(config: Config) -> None:
    prepare_process(config.threads)
    check_columns(config)
    folder, metrics = run_text(
        text_source(config), config.output_dir, config.cache_dir, config.wandb
    )
    print_f1(
        f"{config.text_model}, seed {config.seed}: F1 on {metrics['reports']:,} test reports",
        metrics,
    )
    for note in metrics["notes"] + [SYNTHETIC_TEXT_NOTE] * metrics["synthetic"]:
        say(note)
    say(f"Run folder: {folder.path}")
