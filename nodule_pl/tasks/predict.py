"""`task=predict`: score a table of nodules, or whole scans, with one or several trained runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd
import torch

from nodule_pl.cohort.every_mark import with_every_mark
from nodule_pl.cohort.nodules import has_image_labels, read_nodules
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.image.calibration import calls, uncalibrated_note
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.image.model import ImageModel
from nodule_pl.locating.searching import Searcher, check_detector
from nodule_pl.pages.html import write_page
from nodule_pl.parallel import default_threads
from nodule_pl.scans.presence import SHOWN
from nodule_pl.sources.scan_folder import holds_scans, subjects_in
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.writing import write_table
from nodule_pl.tasks import exporting
from nodule_pl.tasks.cohorts import check_columns
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.relevance import TABLES, is_among
from nodule_pl.tasks.score_tables import SYNTHETIC_NOTE, print_labelled
from nodule_pl.training.hardware import FULL, choose_hardware, prepare_process
from nodule_pl.workflows.predict import Prediction, predict
from nodule_pl.workflows.predict_scans import predict_scans

CALLS, SCANS, PAGE = ".calls.csv", ".scans.csv", ".review.html"


@dataclass(frozen=True)
class Outcome:
    """A table has its `nodules`, and a search its `scans`. `failures` are lines of an error."""

    found: Prediction
    failures: list[str] = field(default_factory=list)
    nodules: pd.DataFrame | None = None
    scans: pd.DataFrame | None = None


def run(config: Config) -> None:
    source, output = config.needs("input", "nodules.csv"), config.output_file("scores.csv")
    if source.resolve() in (output.with_suffix(suffix).resolve() for suffix in (CALLS, SCANS)):
        raise InputError(f"A table beside {output} would overwrite the input. Name another file.")
    exporting.check_folder(config, output)
    model = ensemble_for(config)
    config = config.with_label_set(model.label_set)
    prepare_process(config.threads)
    if holds_scans(source):
        outcome = score_scans(config, model, source)
    else:
        check_columns(config, "nodules")
        outcome = score_table(config, model, source)
    _write(config, model, outcome, output)


def ensemble_for(config: Config) -> Ensemble:
    files = config.model_files("model.pt")
    return Ensemble([ImageModel.load(file, trust_code=config.trust_code) for file in files])


def score(config: Config, model: Ensemble, nodules: pd.DataFrame, problems: Problems) -> Prediction:
    with _device(config) as device:
        return predict(
            model,
            nodules,
            problems,
            device=device,
            pictured=config.review.nodules,
            exporting=bool(config.export),
        )


def score_table(
    config: Config, model: Ensemble, path: Path, given: pd.DataFrame | None = None
) -> Outcome:
    _refuse_given(config, ["locate"], "a table of nodules")
    problems = Problems()
    rows = read_nodules(path, problems, config.data, for_training=False, given=given)
    problems.raise_if_any()
    exporting.check_table(config, rows)
    nodules = with_every_mark(rows, model.label_set).set_index("nodule_id")
    found = score(config, model, nodules, problems)
    if failures := problems.lines(all_rows=True):
        failures.insert(0, f"Left the scores of {counted((~found.scored).sum(), 'nodule')} empty.")
    return Outcome(found, failures, nodules=nodules)


def score_scans(config: Config, model: Ensemble, place: Path) -> Outcome:
    _refuse_given(config, TABLES, "scans")
    if not model.label_set.in_lung:
        raise InputError(
            "Only lungs can be searched, and this model is not of the lung. "
            "Give a table of its lesions as input=."
        )
    check_detector(config.locate.detector)
    threads = config.threads or default_threads()
    subjects = subjects_in(place, config.cache_dir, threads)
    exporting.check_formats(config, {one.image: one.is_dicom for one in subjects})
    with _device(config) as device:
        found, scans = predict_scans(
            model,
            subjects,
            Searcher(config.cache_dir, config.locate.detector, device, threads),
            config.locate,
            pictured=config.review.nodules,
            exporting=bool(config.export),
        )
    failures = [f"{scan.title}: {scan.fault}" for scan in scans if scan.fault]
    if len(failures) == len(scans):
        # An empty table would pass for scans that hold no nodule.
        raise InputError("\n".join(["No scan could be searched.", *failures]))
    if failures:
        failures.insert(0, f"Could not search {len(failures):,} of {counted(len(scans), 'scan')}.")
    table = pd.DataFrame([scan.as_row() for scan in scans]).astype({"nodules": "Int64"})
    return Outcome(found, failures, scans=table)


@contextmanager
def _device(config: Config) -> Iterator[torch.device]:
    with replace(choose_hardware(config.trainer), devices=1, precision=FULL).claimed() as hardware:
        say(hardware.describe())
        yield hardware.device


def _refuse_given(config: Config, settings: list[str], kind: str) -> None:
    for name in config.given:
        if is_among(name, settings):
            raise InputError(f"With {kind} as input, {name} would have no effect. Leave it out.")


def _write(config: Config, model: Ensemble, outcome: Outcome, output: Path) -> None:
    found, outputs, model_notes = outcome.found, config.outputs, _model_notes(model)
    notes = [*model_notes, *_row_notes(outcome)]
    scores = found.scores[found.scored]
    called = calls(scores, model.thresholds)
    # Nothing of an earlier run may be left beside the new scores, even if this one is killed.
    exporter = exporting.cleared_exporter(config, output, model_notes)
    outputs.remove([output.with_suffix(SCANS)])

    with outputs.writing(output) as scores_file:
        write_table(scores_file.draft, found.as_table())
    with outputs.writing(scores_file.path.with_suffix(CALLS)) as calls_file:
        write_table(
            calls_file.draft, called.reindex(found.scores.index).astype("Int8").reset_index()
        )
    with outputs.writing(scores_file.path.with_suffix(PAGE)) as page:
        write_page(
            page.draft,
            "predictions.html.jinja",
            name=scores_file.path.name,
            cards=found.cards,
            thresholds=model.thresholds,
            scored=len(scores),
            total=len(found.scores),
            cautions=notes + outcome.failures,
        )
    lines = [
        f"Scored {counted(len(scores), 'nodule')} with {counted(len(model.models), 'model')}: "
        f"{scores_file.path}",
        f"Present or absent, by the thresholds: {calls_file.path}",
        f"Views and scores: {page.path}",
    ]
    if outcome.scans is not None:
        with outputs.writing(scores_file.path.with_suffix(SCANS)) as scans_file:
            write_table(scans_file.draft, outcome.scans)
        lines.append(f"What came of each scan: {scans_file.path}")
    if config.export:
        exporter.write(found, called)
        lines += exporting.summary(exporter)

    if outcome.nodules is not None:
        _print_aucs(model, outcome.nodules.loc[scores.index], scores, called)
    say("\n".join([*notes, *lines]))
    if failures := [*outcome.failures, *exporter.failures]:
        raise InputError("\n".join(failures))


def _model_notes(model: Ensemble) -> list[str]:
    notes = [SYNTHETIC_NOTE, *model.notes] if model.synthetic else model.notes
    classes = model.label_set.class_names
    if unlearned := [name for name in classes if name not in model.learned_classes]:
        notes.append(f"The model had too few training labels to score {', '.join(unlearned)}.")
    return notes + uncalibrated_note(model.learned_classes, model.thresholds)


def _row_notes(outcome: Outcome) -> list[str]:
    found, notes = outcome.found, []
    if outcome.scans is not None:
        counts = outcome.scans["nodules"].dropna()
        empty = f", and none in {none:,} of them" if (none := (counts == 0).sum()) else ""
        notes.append(
            f"Found {counted(counts.sum(), 'possible nodule')} in {counted(len(counts), 'scan')}"
            f"{empty if counts.any() else ''}. The search can miss nodules, and find false ones."
        )
        if unseen := (~found.scored).sum():
            notes.append(
                f"Not scored, since a second look saw no nodule: {counted(unseen, 'row')}."
            )
    if doubtful := (found.status[found.scored] != SHOWN).sum():
        notes.append(
            f"Scored, but with a caution in the column status: {counted(doubtful, 'row')}."
        )
    return notes


def _print_aucs(
    model: Ensemble, nodules: pd.DataFrame, scores: pd.DataFrame, called: pd.DataFrame
) -> None:
    if has_image_labels(nodules, model.label_set).any():
        print_labelled(scores, called, nodules)
