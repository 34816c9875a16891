"""`task=train`: one run of one experiment."""

from nodule_pl.cohort.cohort import Cohort
from nodule_pl.console import say
from nodule_pl.runs.job import Job
from nodule_pl.tasks.cohorts import check_columns, open_cohort
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.score_tables import SYNTHETIC_NOTE, print_aucs
from nodule_pl.training.hardware import choose_hardware, prepare_process
from nodule_pl.workflows.train import run_job


def run(config: Config) -> None:
    prepare_process(config.threads)
    choose_hardware(config.trainer)  # Refuse a missing device before reading any scan.
    check_columns(config)
    job = job_for(config, open_cohort(config))
    say(f"Run {job.folder.path.name}.")
    metrics = run_job(job)
    data = "synthetic test nodules" if metrics["synthetic"] else "test nodules"
    print_aucs(f"{job.experiment}, seed {job.seed}: AUC on the {data}", metrics)
    for note in metrics["notes"] + [SYNTHETIC_NOTE] * metrics["synthetic"]:
        say(note)
    say(f"Run folder: {job.folder.path}")


def job_for(config: Config, cohort: Cohort) -> Job:
    return Job(
        cohort,
        config.study_settings(),
        config.experiment,
        config.seed,
        config.output_dir,
        config.cache_dir,
        config.wandb,
        train_fraction=config.train_fraction,
        hardware=choose_hardware(config.trainer),
        other_config=config.model_dump(mode="json"),
    )
