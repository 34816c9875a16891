"""`task=predict`: score a table of nodules with one or several trained runs."""

from dataclasses import replace

import pandas as pd

from nodule_pl.cohort.nodules import has_image_labels, read_nodules
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.image.calibration import calls, uncalibrated_note
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.image.model import ImageModel
from nodule_pl.pages.html import write_page
from nodule_pl.scans.presence import SHOWN
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.writing import write_table
from nodule_pl.tasks.cohorts import check_columns
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.score_tables import SYNTHETIC_NOTE, print_aucs
from nodule_pl.training.hardware import FULL, choose_hardware, prepare_process
from nodule_pl.training.metrics import auc_summary, call_rates
from nodule_pl.workflows.predict import Prediction, predict

CALLS = ".calls.csv"


def run(config: Config) -> None:
    table, output = config.needs("input", "nodules.csv"), config.output_file("scores.csv")
    if output.with_suffix(CALLS).resolve() == table.resolve():
        raise InputError(f"The calls beside {output} would overwrite the input. Name another file.")
    model = ensemble_for(config)
    config, classes = config.with_label_set(model.label_set), model.label_set.class_names
    check_columns(config, "nodules")
    prepare_process(config.threads)
    problems = Problems()
    nodules = read_nodules(table, problems, config.data, for_training=False).set_index("nodule_id")
    problems.raise_if_any()

    found = score(config, model, nodules, problems)
    scores, failures = found.scores[found.scored], problems.lines(all_rows=True)
    notes = [SYNTHETIC_NOTE] if model.synthetic else []
    if unlearned := [name for name in classes if name not in model.learned_classes]:
        notes.append(f"The model had too few training labels to score {', '.join(unlearned)}.")
    notes += uncalibrated_note(model.learned_classes, model.thresholds)
    if doubtful := (found.status[found.scored] != SHOWN).sum():
        notes.append(
            f"Scored, but with a caution in the column status: {counted(doubtful, 'row')}."
        )
    called = calls(scores, model.thresholds)
    with config.outputs.writing(output) as scores_file:
        write_table(scores_file.draft, found.as_table())
    with config.outputs.writing(scores_file.path.with_suffix(CALLS)) as calls_file:
        write_table(calls_file.draft, called.reindex(nodules.index).astype("Int8").reset_index())
    with config.outputs.writing(scores_file.path.with_suffix(".review.html")) as page:
        write_page(
            page.draft,
            "predictions.html.jinja",
            name=scores_file.path.name,
            cards=found.cards,
            thresholds=model.thresholds,
            scored=len(scores),
            total=len(nodules),
            cautions=notes + failures,
        )

    scored = nodules.loc[scores.index]
    if has_image_labels(scored, model.label_set).any():
        truth = scored[classes]
        print_aucs(
            "AUC on the labelled nodules", auc_summary(scores, truth), call_rates(called, truth)
        )
    models = counted(len(model.models), "model")
    say(
        "\n".join(
            [
                *notes,
                f"Scored {counted(len(scores), 'nodule')} with {models}: {scores_file.path}",
                f"Present or absent, by the thresholds: {calls_file.path}",
                f"Views and scores: {page.path}",
            ]
        )
    )
    if failures:
        lost = len(nodules) - len(scores)
        raise InputError(
            "\n".join([f"Left the scores of {counted(lost, 'nodule')} empty.", *failures])
        )


def ensemble_for(config: Config) -> Ensemble:
    files = config.model_files("model.pt")
    return Ensemble([ImageModel.load(file, trust_code=config.trust_code) for file in files])


def score(config: Config, model: Ensemble, nodules: pd.DataFrame, problems: Problems) -> Prediction:
    with replace(choose_hardware(config.trainer), devices=1, precision=FULL).claimed() as hardware:
        say(hardware.describe())
        return predict(
            model, nodules, problems, device=hardware.device, pictured=config.review.nodules
        )
