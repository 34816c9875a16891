"""Making one run, from a checked cohort to a finished folder."""

import os
from contextlib import AbstractContextManager
from dataclasses import replace
from math import nan
from pathlib import Path
from typing import Any

import pandas as pd
import torch
from pytorch_lightning import Callback
from pytorch_lightning.loggers import Logger

from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.division import SPLITS_FILE
from nodule_pl.cohort.overlap import KnownPatients
from nodule_pl.cohort.reports import GENERATED_NOTE
from nodule_pl.cohort.splits import RESERVED, SPLITS
from nodule_pl.components import build
from nodule_pl.config.config import Config
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.image.baselines import baseline_scores, build_baseline
from nodule_pl.image.calibration import calibrate, calls, uncalibrated_note
from nodule_pl.image.classifier import ImageClassifier
from nodule_pl.image.fine_tuning import start_from
from nodule_pl.image.model import ImageModel
from nodule_pl.image.networks.building import build_network, check_network
from nodule_pl.image.patch_cache import PatchCache, with_patches
from nodule_pl.image.patch_file import read_features
from nodule_pl.image.pipeline import image_pipeline
from nodule_pl.image.training_range import TrainingRange
from nodule_pl.runs.job import Job, finished_run
from nodule_pl.runs.learned_from import LearnedFrom, learned_from, write_learned_from
from nodule_pl.runs.results import Run
from nodule_pl.runs.settings import BUILT_IN, built_in_experiment
from nodule_pl.runs.tracking import log_summary, log_test_results, tracked_run
from nodule_pl.runs.wandb_run import apart_from_the_named_run
from nodule_pl.storage import plain
from nodule_pl.supervision.label_source import Supplied, TrainingCohort, training_targets
from nodule_pl.supervision.references import Reference, reference_for
from nodule_pl.supervision.report_labels import ReportReader
from nodule_pl.tables.writing import write_table
from nodule_pl.training.datamodule import CohortDataModule
from nodule_pl.training.fitting import Fitted, fit
from nodule_pl.training.hardware import choose_hardware
from nodule_pl.training.losses import build_loss
from nodule_pl.training.metrics import auc_summary, call_rates, label_counts
from nodule_pl.training.targets import Targets
from nodule_pl.training.trainer import build_trainer, check_it_ends
from nodule_pl.workflows.cohorts import check_columns, check_loaded, load_named_cohort
from nodule_pl.workflows.jobs import job_for, with_starting_model
from nodule_pl.workflows.leakage import check_unseen, records_of

OBJECTIVE = "val/best_mean_auc"
RESERVED_NOTE = (
    "The table's own test split is reserved, and is in no fold. "
    "To cross-validate on every patient, empty the column split."
)


def train(config: Config, cohort: Cohort | None = None) -> Run:
    choose_hardware(config.trainer)  # Refuse a missing device or fold before reading any scan.
    config.data.chosen_fold()
    config = with_starting_model(config)
    if cohort is None:
        check_columns(config)
        patches = PatchCache(config.study_settings().image.patch, config.cache_dir)
        cohort = load_named_cohort(config, patches)
    else:
        check_loaded(config, cohort)
    if "label_set" in config.given and config.label_set != cohort.label_set:
        raise InputError("The cohort was loaded with another label set. Load it with this one.")
    job = job_for(config.with_label_set(cohort.label_set), cohort)
    say(f"{job.cohort}.")
    if len(job.cohort.split(RESERVED)):
        say(RESERVED_NOTE)
    say(f"Run {job.folder.path.name}.")
    return run_job(job)


def run_job(job: Job) -> Run:
    """Finish the job's run, unless it is finished already."""
    check_job(job)
    was_finished = job.folder.metrics.exists()

    def make() -> dict[str, Any]:
        with job.hardware.claimed() as hardware:
            say(hardware.describe())
            return _make_run(replace(job, hardware=hardware))

    run = finished_run(job.folder, make)
    if was_finished and os.getenv("WANDB_SWEEP_ID"):  # The agent is waiting for this trial's score.
        with _tracked(job, job.folder.path / "again") as logger:
            log_summary(logger, {OBJECTIVE: run.val_mean_auc})
    return run


def check_job(job: Job) -> None:
    """Refuse bad settings before anything slow."""
    image = job.settings.image
    trainer = build_trainer(job.settings.trainer, job.hardware)
    check_it_ends(trainer, schedule=image.optimiser.schedule, patience=image.patience)
    check_network(image, job.cohort.label_set.class_names)
    build_loss(image.loss)
    image_pipeline(image, image.augmentation)
    _callbacks(job)
    for baseline in job.settings.baselines.others.values():
        build_baseline(baseline, job.seed)
    _check_starting_model(job)


def _make_run(job: Job) -> dict[str, Any]:
    cohort, folder, start = job.cohort, job.folder, job.settings.start
    nodules = with_patches(cohort.nodules, job.settings.image.patch, job.cache_dir)
    training = TrainingCohort.of(
        job, lambda teacher, rows: _teacher_scores(job, teacher, nodules.loc[rows.index])
    )
    reader, supplied = training.reader, training_targets(training)
    targets = supplied.targets
    val, test = reference_for("val", reader), reference_for("test", reader)
    for warning in (*val.warnings, *test.warnings):
        say(warning)
    notes = [reader.source.describe()] if reader.used_labeller else []
    notes += [*supplied.notes, *val.notes, *test.notes, *_left_out_note(cohort)]
    if cohort.generated_reports:
        notes.append(GENERATED_NOTE.format(cohort.generated_reports))
    notes += _check_starting_model(job)
    patients = nodules["patient_id"]
    _write_inputs(job, reader, supplied, test)
    baselines = _baselines(job, nodules, targets, test.truth)

    with _tracked(job, folder.path) as logger:
        model, fitted = _train(job, nodules, targets, val, logger)
        model = _calibrated(job, model, nodules, val)
        notes += uncalibrated_note(model.learned_classes, model.calibration)
        scores = model.score(nodules.loc[test.truth.index], job.hardware.device)
        model.save(folder.model)
        write_learned_from(folder.model, _learned_from(job, reader))
        write_table(folder.history, fitted.history)
        write_table(folder.predictions, scores.reset_index())
        kept_epoch = fitted.history.set_index("epoch").loc[fitted.best_epoch]
        metrics = {
            "kind": "image",
            "experiment": job.experiment.name,
            "title": job.experiment.title,
            "seed": job.seed,
            "train_fraction": job.train_fraction,
            **job.fold,
            **auc_summary(scores, test.truth, patients),
            "val_mean_auc": plain(kept_epoch.get(ImageClassifier.monitor, nan)),
            "baselines": baselines,
            "calibration": {name: line.model_dump() for name, line in model.calibration.items()},
            "at_threshold": call_rates(calls(scores, model.thresholds), test.truth, patients),
            "scored_against": test.source,
            "doubtful_nodules": test.doubtful_nodules,
            "training_nodules": len(targets.values),
            "training_counts": label_counts(targets.values).to_dict("index"),
            "left_out_nodules": len(cohort.left_out),
            "learned_classes": model.learned_classes,
            "best_epoch": fitted.best_epoch,
            "started_from": start and start.digest,
            "synthetic": cohort.synthetic,
            "generated_reports": cohort.generated_reports,
            "notes": notes,
        }
        log_summary(logger, {OBJECTIVE: metrics["val_mean_auc"]})
        if not job.searching:
            log_test_results(logger, metrics, scores, test.truth)
    return metrics


def _tracked(job: Job, folder: Path) -> AbstractContextManager[Logger]:
    return tracked_run(
        job.tracking, folder, group=job.study, job_type=job.experiment.name, config=job.config()
    )


def _callbacks(job: Job) -> list[Callback]:
    callbacks = {name: build(component) for name, component in job.settings.callbacks.items()}
    for name, callback in callbacks.items():
        if not isinstance(callback, Callback):
            raise InputError(f"callbacks.{name} is not a callback of pytorch_lightning. Name one.")
    return list(callbacks.values())


def _teacher_scores(job: Job, experiment: str, nodules: pd.DataFrame) -> pd.DataFrame:
    if experiment not in BUILT_IN or (experiment == job.experiment.name):
        raise InputError(f"teacher: {experiment} must name another of {', '.join(BUILT_IN)}.")
    teacher = replace(job, experiment=built_in_experiment(experiment))
    say(f"{job.folder.path.name} starts from {teacher.folder.path.name}.")
    with apart_from_the_named_run():
        run_job(teacher)
    # Calibrated scores would carry the labels of `val` into training.
    model = replace(ImageModel.load(teacher.folder.model, trust_code=True), calibration={})
    return model.score(nodules, job.hardware.device)


def _calibrated(job: Job, model: ImageModel, nodules: pd.DataFrame, val: Reference) -> ImageModel:
    """Report labels will not do: how often a finding is stated is not how often it is there."""
    if val.source != "image labels":
        return model
    scores = model.score(nodules.loc[val.truth.index], job.hardware.device)
    return replace(
        model, calibration=calibrate(scores, val.truth, job.settings.labels.min_per_value)
    )


def _left_out_note(cohort: Cohort) -> list[str]:
    counts = cohort.left_out["split"].value_counts()
    by_split = ", ".join(
        f"{counts[name]:,} {name}" for name in [*SPLITS, RESERVED] if name in counts
    )
    note = (
        f"Left out {counted(counts.sum(), 'row')} in which no nodule of the stated size is seen "
        f"({by_split}). left_out.csv lists them, and task=check shows them."
    )
    return [note] if len(counts) else []


def _train(
    job: Job, nodules: pd.DataFrame, targets: Targets, val: Reference, logger: Logger
) -> tuple[ImageModel, Fitted]:
    settings, label_set = job.settings.image, job.cohort.label_set
    torch.manual_seed(job.seed)
    network = build_network(settings, label_set.class_names)
    if start := job.settings.start:
        # Its code is that of the network that has just been built.
        start_from(network, label_set.class_names, ImageModel.load(start.path, trust_code=True))
    data = CohortDataModule(
        nodules,
        targets,
        Targets.certain(val.truth).restricted_to(targets.known_classes),
        image_pipeline(settings, settings.augmentation),
        batch_size=settings.optimiser.batch_size,
        seed=job.seed,
        # The same for every method, however many of these nodules it has labels for.
        epoch_size=len(job.cohort.split("train")),
    )
    loss, classes = build_loss(settings.loss), label_set.class_names
    fitted = fit(
        ImageClassifier(network, classes, settings.optimiser, seed=job.seed, loss=loss),
        data,
        job.settings.trainer,
        job.folder.path,
        description="Training the image model",
        hardware=job.hardware,
        logger=logger,
        callbacks=_callbacks(job),
        patience=settings.patience,
    )
    learned, synthetic = targets.known_classes, job.cohort.synthetic
    seen = TrainingRange.of(nodules.loc[targets.values.index])
    return ImageModel(settings, label_set, network, learned, synthetic, training_range=seen), fitted


def _write_inputs(job: Job, reader: ReportReader, supplied: Supplied, test: Reference) -> None:
    folder, targets = job.folder, supplied.targets
    folder.describe(
        job.other_config | job.config(),
        job.cohort.root,
        job.cohort.study_fingerprint,
        job.settings_fingerprint,
        job.hardware,
    )
    if reader.used_labeller:
        reader.labeller.save(folder.path)
    if supplied.table is not None:
        write_table(folder.pseudo_labels, supplied.table)
    used = targets.values.join(targets.weights.add_suffix("_weight"))
    write_table(folder.training_labels, used.reset_index())
    folder.describe_cohort(job.cohort, test.truth)


def _learned_from(job: Job, reader: ReportReader) -> LearnedFrom:
    """The starting model's patients, `train`, `val`, and those who taught the labeller."""
    start = job.settings.start
    before = learned_from(start.path, job.cache_dir) if start else LearnedFrom()
    known = []
    for part in job.cohort.parts:
        reports = part.labelled_training_reports()
        if not reader.used_labeller:
            reports = reports[:0]
        elif part.label_set.lung_labels and reader.source.trains_a_classifier:
            reports = part.trainable_reports()  # Its vocabulary comes from all of them.
        rows = part.rows[part.rows["split"].isin(["train", "val"])]
        known.append(KnownPatients.in_rows(part.name, rows, reports["patient_id"]))
    return before.as_start_of(known)


def _check_starting_model(job: Job) -> list[str]:
    """Refuse one that learned from the test patients. Returns the run's notes on it."""
    if not (start := job.settings.start):
        return []
    remedy = "Move these patients to train."
    if job.cohort.split_automatically:
        remedy = (
            f"Give these patients the split train in {SPLITS_FILE}. If the starting run divided "
            f"this very cohort, its cohort_rows.csv will do as that file."
        )
    hospitals = job.other_config.get("evaluate", {}).get("other_hospitals", [])
    assurance = check_unseen(job.cohort, records_of([start.path], job.cache_dir), hospitals, remedy)
    return [f"Fine-tuned from the model with SHA-256 {start.digest[:12]}.", *assurance.not_checked]


def _baselines(
    job: Job, nodules: pd.DataFrame, targets: Targets, truth: pd.DataFrame
) -> dict[str, Any]:
    """Write the test scores to the run's folder, and return their AUCs. `nodules` have patches."""
    files = nodules.loc[targets.values.index.union(truth.index), "patch_file"]
    features = pd.DataFrame([*map(read_features, files)], files.index)
    scores = baseline_scores(features, targets, truth.index, job.settings.baselines, seed=job.seed)
    write_table(job.folder.baselines, pd.concat(scores, names=["baseline"]).reset_index())
    patients = job.cohort.nodules["patient_id"]
    summaries = {name: auc_summary(score, truth, patients) for name, score in scores.items()}
    return {
        name: {key: value for key, value in summary.items() if key != "test_counts"}
        for name, summary in summaries.items()
    }
