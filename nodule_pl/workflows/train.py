"""Making one run, from a checked cohort to a finished folder."""

from dataclasses import replace
from typing import Any

import pandas as pd
import torch
from pytorch_lightning.loggers import WandbLogger

from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.reports import GENERATED_NOTE
from nodule_pl.cohort.splits import SPLITS
from nodule_pl.console import counted, say
from nodule_pl.image.calibration import calibrate, calls, uncalibrated_note
from nodule_pl.image.classifier import ImageClassifier
from nodule_pl.image.experience import Experience
from nodule_pl.image.model import ImageModel, build_network
from nodule_pl.image.patch_cache import with_patches
from nodule_pl.image.pipeline import image_pipeline
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.runs.dashboards import log_test_results
from nodule_pl.runs.job import Job
from nodule_pl.runs.tracking import tracked_run
from nodule_pl.runs.tracking_variables import apart_from_the_named_run
from nodule_pl.storage import exclusive, read_record, write_record
from nodule_pl.supervision.label_sources import Labelling, training_targets
from nodule_pl.supervision.references import Reference, reference_for
from nodule_pl.tables.writing import write_table
from nodule_pl.training.datamodule import CohortDataModule
from nodule_pl.training.fitting import CHECKPOINT, Fitted, fit
from nodule_pl.training.metrics import auc_summary, call_rates, label_counts
from nodule_pl.training.model_file import load_plain
from nodule_pl.training.targets import Targets
from nodule_pl.training.trainer import build_trainer, check_it_ends
from nodule_pl.workflows.baselines import run_baselines


def run_job(job: Job) -> dict[str, Any]:
    """Finish the job's run unless it is finished already, and return its `metrics.json`."""
    check_trainer(job)
    with exclusive(job.folder.path):
        if job.folder.metrics.exists():
            if job.folder.model.exists():
                load_plain(job.folder.model)  # A run with a damaged model must not pass for whole.
            say(f"{job.folder.path.name} is already finished. Delete its folder to make it again.")
        else:
            with job.hardware.claimed() as hardware:
                say(hardware.describe())
                _make_run(replace(job, hardware=hardware))
    return read_record(job.folder.metrics)


def check_trainer(job: Job) -> None:
    """Refuse bad settings before anything slow."""
    image, trainer = job.settings.image, build_trainer(job.settings.trainer, job.hardware)
    check_it_ends(trainer, schedule=image.optimiser.schedule, patience=image.patience)


def _make_run(job: Job) -> None:
    cohort, folder = job.cohort, job.folder
    nodules = with_patches(cohort.nodules, job.settings.image.patch, job.cache_dir)
    labelling = Labelling.of(
        job, lambda teacher, rows: _teacher_scores(job, teacher, nodules.loc[rows.index])
    )
    reader = labelling.reader
    targets = training_targets(labelling)
    val, test = reference_for("val", reader), reference_for("test", reader)
    notes = [reader.source.describe()] if reader.used_model else []
    notes += [*labelling.notes, *val.notes, *test.notes]
    notes += _left_out_note(cohort)
    if cohort.generated_reports:
        notes.append(GENERATED_NOTE.format(cohort.generated_reports))
    _write_inputs(job, labelling, targets, test)
    baselines = run_baselines(job, targets, test.truth)

    with tracked_run(
        job.wandb,
        folder.path,
        group=job.study,
        job_type=job.experiment,
        config=job.config(),
    ) as logger:
        model, fitted = _train(job, nodules, targets, val, logger)
        model = _calibrated(job, model, nodules, val)
        notes += uncalibrated_note(model.learned_classes, model.calibration)
        scores = model.score(nodules.loc[test.truth.index], job.hardware.device)
        model.save(folder.model)
        write_table(folder.history, fitted.history)
        write_table(folder.predictions, scores.reset_index())
        metrics = {
            "kind": "image",
            "experiment": job.experiment,
            "seed": job.seed,
            "train_fraction": job.train_fraction,
            **auc_summary(scores, test.truth),
            "baselines": baselines,
            "calibration": {name: each.model_dump() for name, each in model.calibration.items()},
            "at_threshold": call_rates(calls(scores, model.thresholds), test.truth),
            "scored_against": test.source,
            "training_nodules": len(targets.values),
            "training_counts": label_counts(targets.values).to_dict("index"),
            "left_out_nodules": len(cohort.left_out),
            "learned_classes": model.learned_classes,
            "best_epoch": fitted.best_epoch,
            "synthetic": cohort.synthetic,
            "generated_reports": cohort.generated_reports,
            "notes": notes,
        }
        log_test_results(logger.experiment, metrics, scores, test.truth)
    write_record(folder.metrics, metrics)
    (folder.path / CHECKPOINT).unlink()


def _teacher_scores(job: Job, experiment: str, nodules: pd.DataFrame) -> pd.DataFrame:
    teacher = replace(job, experiment=experiment)
    say(f"{job.folder.path.name} starts from {teacher.folder.path.name}.")
    with apart_from_the_named_run():
        run_job(teacher)
    # Calibrated scores would carry the labels of `val` into training.
    model = replace(ImageModel.load(teacher.folder.model), calibration={})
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
    by_split = ", ".join(f"{counts[name]:,} {name}" for name in SPLITS if name in counts)
    note = (
        f"Left out {counted(counts.sum(), 'row')} in which no nodule of the stated size is seen "
        f"({by_split}). left_out.csv lists them, and task=check shows them."
    )
    return [note] if len(counts) else []


def _train(
    job: Job, nodules: pd.DataFrame, targets: Targets, val: Reference, logger: WandbLogger
) -> tuple[ImageModel, Fitted]:
    settings = job.settings.image
    torch.manual_seed(job.seed)
    network = build_network(settings)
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
    fitted = fit(
        ImageClassifier(
            network, IMAGE_CLASSES, settings.optimiser, seed=job.seed, beta=settings.beta
        ),
        data,
        job.settings.trainer,
        job.folder.path,
        description="Training the image model",
        hardware=job.hardware,
        logger=logger,
        patience=settings.patience,
    )
    experience = Experience.of(nodules.loc[targets.values.index])
    learned, synthetic = targets.known_classes, job.cohort.synthetic
    return ImageModel(settings, network, learned, synthetic, experience=experience), fitted


def _write_inputs(job: Job, labelling: Labelling, targets: Targets, test: Reference) -> None:
    folder = job.folder
    folder.describe(
        job.other_config | job.config(),
        job.cohort.root,
        job.cohort.fingerprint,
        job.settings_fingerprint,
        job.hardware,
    )
    if labelling.reader.used_model:
        labelling.reader.model.save(folder.text_model)
    if labelling.pseudo_labels is not None:
        write_table(folder.pseudo_labels, labelling.pseudo_labels)
    used = targets.values.join(targets.weights.add_suffix("_weight"))
    write_table(folder.training_labels, used.reset_index())
    test_nodules = job.cohort.split("test").assign(**dict(test.truth.items()))
    internal = ["table_path", "table_row", *test_nodules.filter(regex="^seen_")]
    write_table(folder.test_nodules, test_nodules.drop(columns=internal).reset_index())
    if len(left_out := job.cohort.left_out):
        reasons = left_out[["split"]].assign(status=left_out["seen_status"])
        write_table(folder.left_out, reasons.reset_index())
