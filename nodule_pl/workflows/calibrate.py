"""Fitting a trained model's probabilities and thresholds to local labels."""

from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.identity import patients_of, scan_marks
from nodule_pl.cohort.nodules import SPLIT_SPELLINGS, has_image_labels
from nodule_pl.cohort.overlap import KnownPatients
from nodule_pl.cohort.survey import survey_nodules
from nodule_pl.console import counted
from nodule_pl.errors import InputError
from nodule_pl.image.calibration import calibrate
from nodule_pl.image.model import ImageModel
from nodule_pl.runs.learned_from import LearnedFrom
from nodule_pl.tables.problems import Problems
from nodule_pl.training.metrics import label_counts


@dataclass(frozen=True)
class Sample:
    """The `rows` to calibrate on, and a sentence for each kind that was left out."""

    rows: pd.DataFrame
    notes: list[str]

    def patients(self, name: str) -> KnownPatients:
        return KnownPatients.in_rows(name, self.rows)


def fit_for_calibration(
    nodules: pd.DataFrame, model: ImageModel, record: LearnedFrom, cache_dir: Path
) -> Sample:
    """A model is too sure of what it trained on, and a test split must stay unseen."""
    rows, problems = nodules[has_image_labels(nodules, model.label_set)], Problems()
    if rows.empty:
        raise InputError(
            "The table has no image labels. Fill in 1 or 0 under some of "
            f"{', '.join(model.learned_classes)}."
        )
    rows = survey_nodules(rows, problems, cache_dir, in_lung=model.label_set.in_lung)
    problems.raise_if_any()
    rows = rows.assign(seen_scan=scan_marks(rows, dicom_ids=True), seen_patient=patients_of(rows))
    splits = rows.get("split", pd.Series("", rows.index)).str.lower().map(SPLIT_SPELLINGS)
    met = pd.Series(False, rows.index)
    for known in record.patients:
        met |= known.surely_has(rows)
    reasons = {
        "of the test split": splits == "test",
        "of patients that the model learned from": met & ~splits.isin(["val", "test"]),
    }
    notes = [
        f"Left out {counted(out.sum(), 'row')} {why}." for why, out in reasons.items() if out.any()
    ]
    rows = rows[~pd.concat(reasons, axis=1).any(axis=1)]
    if rows.empty:
        raise InputError(f"No row is left to calibrate on. {' '.join(notes)} Label other patients.")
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
