"""`task=calibrate`: fit a model's probabilities and thresholds to a few local labels."""

import pandas as pd

from nodule_pl.cohort.for_scoring import read_for_scoring
from nodule_pl.config.config import Config
from nodule_pl.console import counted, print_table, say
from nodule_pl.errors import InputError
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.image.model import ImageModel
from nodule_pl.runs.learned_from import learned_from, record_of, write_learned_from
from nodule_pl.training.hardware import prepare_process
from nodule_pl.workflows.calibrate import calibration_sample, recalibrated
from nodule_pl.workflows.cohorts import check_columns
from nodule_pl.workflows.predict import score_rows


def run(config: Config) -> None:
    table, output = config.needs("input", "labelled.csv"), config.output_file("model.pt")
    source, *others = config.model_files("model.pt")
    if others:
        raise InputError("task=calibrate takes one model. Calibrate each of these by itself.")
    if output.exists() and output.samefile(source):
        raise InputError(f"output={output} would overwrite the model. Name another file.")
    config.outputs.refuse_if_taken(record_of(output))
    model = ImageModel.load(source, trust_code=config.trust_code)
    review = config.review.model_copy(update={"nodules": 0})
    config = config.with_label_set(model.label_set).model_copy(update={"review": review})
    check_columns(config, "nodules")
    prepare_process(config.threads)
    record = learned_from(source, config.cache_dir)
    nodules = read_for_scoring(table, config.data).set_index("nodule_id")
    sample = calibration_sample(nodules, model, record, config)
    for note in sample.notes:
        say(note)

    rows = sample.rows
    found = score_rows(config, Ensemble([model]), rows)
    scores = found.scores.dropna(how="all")
    if unseen := len(rows) - len(scores):
        say(f"Left out {counted(unseen, 'row')} in which no nodule of the stated size is seen.")
    truth = rows.loc[scores.index, scores.columns]
    fitted = recalibrated(model, scores, truth, config.labels.min_per_value)
    record = record.model_copy(update={"patients": (*record.patients, sample.patients(table.stem))})
    with config.outputs.together(output.parent) as files:
        fitted.save(draft := files.draft(output))
        write_learned_from(draft, record, to=files.draft(record_of(files.path(output))))
    print_table(
        f"Calibration on {counted(len(scores), 'nodule')}", _changes(model, fitted, scores, truth)
    )
    saved = files.path(output)
    say(f"The order of the scores, and so each AUC, is as it was. Calibrated model: {saved}")


def _changes(
    before: ImageModel, after: ImageModel, scores: pd.DataFrame, truth: pd.DataFrame
) -> pd.DataFrame:
    rows = []
    for name in before.learned_classes:
        known, old = truth[name].dropna(), before.calibration.get(name)
        is_new = after.calibration.get(name) is not old
        rows.append(
            {
                "class": name,
                "+ / -": f"{known.sum():.0f} / {(1 - known).sum():.0f}",
                "share present": f"{known.mean():.2f}" if len(known) else "",
                "mean score before": f"{scores[name][known.index].mean():.2f}"
                if len(known)
                else "",
                "threshold": f"{after.thresholds[name]:.3f}" if is_new else "too few: unchanged",
            }
        )
    return pd.DataFrame(rows)
