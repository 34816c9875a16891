"""Fitting a trained model's probabilities and thresholds to local labels."""

from dataclasses import dataclass, replace

import pandas as pd

from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.cohort.overlap import KnownPatients
from nodule_pl.config.config import Config
from nodule_pl.console import counted
from nodule_pl.errors import InputError
from nodule_pl.image.calibration import calibrate
from nodule_pl.image.model import ImageModel
from nodule_pl.runs.learned_from import LearnedFrom
from nodule_pl.tables.problems import Problems
from nodule_pl.training.metrics import label_counts
from nodule_pl.workflows.leakage import Overlap, identified, whole_patients


@dataclass(frozen=True)
class Sample:
    """The `rows` to calibrate on, and a sentence for each kind that was left out."""

    rows: pd.DataFrame
    notes: list[str]

    def patients(self, name: str) -> KnownPatients:
        return KnownPatients.in_rows(name, self.rows.assign(split="val"))


def calibration_sample(
    nodules: pd.DataFrame, model: ImageModel, record: LearnedFrom, config: Config
) -> Sample:
    """A model is too sure of what it trained on, and a test split must stay unseen.

    `nodules` come from `read_for_scoring`, and are indexed by `nodule_id`.
    """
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
    return Sample(rows, notes)


def recalibrated(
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
