"""`task=predict`: score a table of nodules, or whole scans, with one or several trained runs."""

from pathlib import Path

import pandas as pd

from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.config.config import Config
from nodule_pl.console import counted, say
from nodule_pl.detection.presence import SHOWN
from nodule_pl.errors import InputError
from nodule_pl.image.calibration import calls, uncalibrated_note
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.pages.html import write_page
from nodule_pl.pages.score_tables import SYNTHETIC_NOTE, print_labelled
from nodule_pl.scans.catalogue import holds_scans
from nodule_pl.tables.writing import write_table
from nodule_pl.training.hardware import prepare_process
from nodule_pl.workflows import exporting
from nodule_pl.workflows.cohorts import check_columns
from nodule_pl.workflows.scoring import Outcome, ensemble_for, score_scans, score_table

CALLS, SCANS, PAGE = ".calls.csv", ".scans.csv", ".review.html"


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
