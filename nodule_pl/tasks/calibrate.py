"""`task=calibrate`: fit a model's probabilities and thresholds to a few local labels."""

from dataclasses import replace

import pandas as pd

from nodule_pl.cohort.for_scoring import read_for_scoring
from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.cohort.overlap import KnownPatients
from nodule_pl.config.config import Config
from nodule_pl.console import counted, print_table, say
from nodule_pl.errors import InputError
from nodule_pl.image.calibration import calibrate
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.image.model import ImageModel
from nodule_pl.runs.learned_from import LearnedFrom, learned_from, record_of, write_learned_from
from nodule_pl.tables.problems import Problems
from nodule_pl.training.metrics import label_counts
from nodule_pl.workflows.cohorts import check_columns
from nodule_pl.workflows.leakage import Overlap, identified, whole_patients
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
    record = learned_from(source, config.cache_dir)
    nodules = read_for_scoring(table, config.data).set_index("nodule_id")
    rows = _rows_to_fit(nodules, model, record, config)

    found = score_rows(config, Ensemble([model]), rows)
    scores = found.scores.dropna(how="all")
    if unseen := len(rows) - len(scores):
        say(f"Left out {counted(unseen, 'row')} in which no nodule of the stated size is seen.")
    truth = rows.loc[scores.index, scores.columns]
    fitted = _recalibrated(model, scores, truth, config.labels.min_per_value)
    patients = KnownPatients.in_rows(table.stem, rows.assign(split="val"))
    record = record.model_copy(update={"patients": (*record.patients, patients)})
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
        mean_score = scores[name][known.index].mean()
        rows.append(
            {
                "class": name,
                "+ / -": f"{known.sum():.0f} / {(1 - known).sum():.0f}",
                "share present": f"{known.mean():.2f}" if len(known) else "",
                "mean score before": f"{mean_score:.2f}" if len(known) else "",
                "threshold": f"{after.thresholds[name]:.3f}" if is_new else "too few: unchanged",
            }
        )
    return pd.DataFrame(rows)


def _rows_to_fit(
    nodules: pd.DataFrame, model: ImageModel, record: LearnedFrom, config: Config
) -> pd.DataFrame:
    """A model is too sure of what it trained on, and a test split must stay unseen."""
    labelled = nodules[has_image_labels(nodules, model.label_set)]
    if labelled.empty:
        raise InputError(
            "The table has no image labels. Fill in 1 or 0 under some of "
            f"{', '.join(model.learned_classes)}."
        )
    rows = identified(labelled, config, problems := Problems())
    problems.raise_if_any()
    overlap = Overlap.of(rows, [record], config.evaluate.other_hospitals)
    is_test = whole_patients(rows, (rows["split"] == "test") | overlap.of_test_patients)
    trained = overlap.trained_on & ~is_test
    notes = []
    if is_test.any():
        notes.append(f"Left out {counted(is_test.sum(), 'row')} of the test split.")
    if trained.any():
        count = counted(trained.sum(), "row")
        notes.append(f"Left out {count} of patients that the model learned from.{overlap.hint}")
    rows = rows[~(is_test | trained)]
    if rows.empty:
        raise InputError("\n".join(["No row is left to calibrate on. Label others.", *notes]))
    for note in notes:
        say(note)
    return rows


def _recalibrated(
    model: ImageModel, scores: pd.DataFrame, truth: pd.DataFrame, min_per_value: int
) -> ImageModel:
    """`scores` are the model's own, so that few labels move its calibration only a little."""
    lines = calibrate(scores, truth, min_per_value)
    if not lines:
        most = label_counts(truth.where(scores.notna())).min(axis=1).max()
        raise InputError(
            f"No class has {min_per_value} positive and {min_per_value} negative labels: the most "
            f"is {most}. Label more nodules, or lower labels.min_per_value."
        )
    lines = {name: line.after(model.calibration.get(name)) for name, line in lines.items()}
    note = f"It was calibrated afresh on {counted(len(scores), 'nodule')}, for {', '.join(lines)}."
    return replace(model, calibration=model.calibration | lines, notes=(*model.notes, note))
