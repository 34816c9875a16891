"""`task=evaluate`: test trained models on patients that they have not met."""

from dataclasses import replace
from pathlib import Path

from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.loading import load_cohort
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.image.model import ImageModel
from nodule_pl.pages.page import REPORT
from nodule_pl.runs.folder import RunFolder
from nodule_pl.tasks.cohorts import check_columns, check_loaded
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.score_tables import print_aucs, print_notes
from nodule_pl.tasks.train import job_for
from nodule_pl.training.hardware import FULL, prepare_process
from nodule_pl.workflows.evaluate import Evaluation, Evaluator

SYNTHETIC_COHORT_NOTE = "The cohort is synthetic. These figures say nothing about patients."


def run(config: Config) -> None:
    prepare_process(config.threads)
    found = evaluate(config, config.model_files("model.pt"))
    metrics = found.metrics
    nodules = counted(metrics["scored_nodules"], "nodule")
    patients = counted(metrics["scored_patients"], "patient")
    print_aucs(f"{metrics['cohort']}: AUC on {nodules} of {patients}", metrics)
    say("\n".join([*metrics["checked"], *metrics["not_checked"]]))
    print_notes(metrics, SYNTHETIC_COHORT_NOTE)
    say(f"Scores, tables and figures: {found.path}\nReport: {found.report}")


def evaluate(config: Config, files: list[Path], cohort: Cohort | None = None) -> Evaluation:
    _check_output(config)
    ensemble = Ensemble([ImageModel.load(file, trust_code=config.trust_code) for file in files])
    config = config.with_label_set(ensemble.label_set)
    if cohort is not None:
        check_loaded(config, cohort)
        if cohort.joined_from or cohort.label_set != ensemble.label_set:
            raise InputError("Load the cohort with the model's label set, and no data.extra_root.")
    elif config.data.root:
        check_columns(config)
        cohort = load_cohort(config.data.root, config.cache_dir, config.data)
    else:
        raise InputError("task=evaluate needs data.root=, as in data.root=COHORT.")
    job = job_for(config, cohort)
    saved = {name: job.other_config[name] for name in ("task", "model", "data", "evaluate")}
    hardware = replace(job.hardware, devices=1, precision=FULL)
    job = replace(job, hardware=hardware, other_config=saved)
    evaluator = Evaluator(
        ensemble, files, config.evaluate, config.compare, config.data, config.outputs
    )
    return evaluator.evaluate(job, config.output)


def _check_output(config: Config) -> None:
    if (output := config.output) is None:
        return
    if output.is_file() or output.suffix.lower() in (".csv", ".html", ".json", ".xlsx"):
        raise InputError(f"output={output} names a file. An evaluation has many, so name a folder.")
    folder = RunFolder(output)
    config.outputs.refuse_if_taken(
        output / REPORT, folder.metrics, folder.predictions, folder.config, folder.left_out
    )
