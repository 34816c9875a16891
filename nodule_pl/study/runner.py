"""Making one run, from a checked cohort to a finished folder."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import torch
from pytorch_lightning.loggers import WandbLogger

from nodule_pl.cohort.reports import GENERATED_NOTE
from nodule_pl.cohort.splits import fraction_of_patients
from nodule_pl.cohort.tables import write_table
from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.image.calibration import calibrate, calls, uncalibrated_note
from nodule_pl.image.classifier import ImageClassifier
from nodule_pl.image.model import ImageModel, build_network
from nodule_pl.image.patch_cache import with_patches
from nodule_pl.image.pipeline import image_pipeline
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.storage import exclusive, read_record, write_record
from nodule_pl.study.baselines import run_baselines
from nodule_pl.study.dashboards import log_test_results
from nodule_pl.study.english_reports import EnglishReader
from nodule_pl.study.job import Job
from nodule_pl.study.label_sources import Labelling, training_targets
from nodule_pl.study.references import Reference, reference_for
from nodule_pl.study.report_labels import ReportReader
from nodule_pl.training.datamodule import CohortDataModule
from nodule_pl.training.fitting import CHECKPOINT, Fitted, build_trainer, fit
from nodule_pl.training.hardware import choose_device, on_own_gpu
from nodule_pl.training.metrics import auc_summary, call_rates, label_counts
from nodule_pl.training.targets import Targets
from nodule_pl.training.tracking import tracked_run


def run_job(job: Job) -> dict[str, Any]:
    """Finish the job's run unless it is finished already, and return its `metrics.json`."""
    build_trainer(job.settings.trainer)  # Refuse bad settings before anything slow.
    with exclusive(job.folder.path):
        if job.folder.metrics.exists():
            say(f"{job.folder.path.name} is already finished. Delete its folder to make it again.")
        else:
            _make_run(job)
    return read_record(job.folder.metrics)


def _make_run(job: Job) -> None:
    cohort, folder = job.cohort, job.folder
    if cohort.split("train").empty:
        raise InputError(f"{cohort.root} has no train nodule. Check its splits.")
    nodules = with_patches(cohort.nodules, job.settings.image.patch, job.cache_dir)
    reader = EnglishReader(job) if job.settings.language == "en" else ReportReader(job)
    train = fraction_of_patients(
        nodules[nodules["split"] == "train"], job.train_fraction, seed=job.seed
    )
    labelling = Labelling(job, train, reader, partial(_teacher_scores, job))
    targets = training_targets(labelling)
    val, test = reference_for("val", reader), reference_for("test", reader)
    notes = [reader.source.describe()] if reader.used_model else []
    notes += [*labelling.notes, *val.notes, *test.notes]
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
        scores = model.score(nodules.loc[test.truth.index], choose_device(_trainer_options(job)))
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
    run_job(teacher)
    # Calibrated scores would carry the labels of `val` into training.
    model = replace(ImageModel.load(teacher.folder.model), calibration={})
    return model.score(nodules, choose_device(_trainer_options(job)))


def _calibrated(job: Job, model: ImageModel, nodules: pd.DataFrame, val: Reference) -> ImageModel:
    """Report labels will not do: how often a finding is stated is not how often it is there."""
    if val.source != "image labels":
        return model
    scores = model.score(nodules.loc[val.truth.index], choose_device(_trainer_options(job)))
    return replace(
        model, calibration=calibrate(scores, val.truth, job.settings.labels.min_per_value)
    )


def _trainer_options(job: Job) -> dict[str, Any]:
    return on_own_gpu(job.settings.trainer, job.gpu)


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
        _trainer_options(job),
        job.folder.path,
        description="Training the image model",
        logger=logger,
        patience=settings.patience,
    )
    return ImageModel(settings, network, targets.known_classes, job.cohort.synthetic), fitted


def _write_inputs(job: Job, labelling: Labelling, targets: Targets, test: Reference) -> None:
    folder = job.folder
    folder.describe(
        job.other_config | job.config(),
        job.cohort.root,
        job.cohort.fingerprint,
        job.settings_fingerprint,
    )
    if labelling.reader.used_model:
        labelling.reader.model.save(folder.text_model)
    if labelling.pseudo_labels is not None:
        write_table(folder.pseudo_labels, labelling.pseudo_labels)
    used = targets.values.join(targets.weights.add_suffix("_weight"))
    write_table(folder.training_labels, used.reset_index())
    test_nodules = job.cohort.split("test").assign(**dict(test.truth.items()))
    write_table(
        folder.test_nodules, test_nodules.drop(columns=["table_path", "table_row"]).reset_index()
    )
