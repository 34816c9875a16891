"""What a source of image labels is given and gives back, and an experiment's labels from those."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any, Protocol, Self

import numpy as np
import pandas as pd

from nodule_pl.cohort.splits import fraction_of_patients
from nodule_pl.components import TARGET, build
from nodule_pl.errors import InputError
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.runs.job import Job
from nodule_pl.supervision.report_labels import ReportReader
from nodule_pl.training.metrics import label_counts
from nodule_pl.training.targets import Targets

# Scores nodules with a built-in experiment's model of the same seed, training it if need be.
TeacherScores = Callable[[str, pd.DataFrame], pd.DataFrame]


@dataclass(frozen=True)
class TrainingCohort:
    """The `train` nodules by `nodule_id`, with all of their table's columns."""

    job: Job
    nodules: pd.DataFrame
    reader: ReportReader
    teacher_scores: TeacherScores

    @classmethod
    def of(cls, job: Job, teacher_scores: TeacherScores) -> Self:
        if (train := job.cohort.split("train")).empty:
            raise InputError(f"{job.cohort.root} has no train nodule. Check its splits.")
        kept = fraction_of_patients(train, job.train_fraction, job.cohort.label_set, seed=job.seed)
        return cls(job, kept, ReportReader(job), teacher_scores)

    @property
    def label_set(self) -> LabelSet:
        return self.job.cohort.label_set

    @property
    def paired(self) -> pd.DataFrame:
        """The nodules that have a report: the paper's dataset 3."""
        return self.nodules[self.nodules["report_id"] != ""]

    @property
    def texts(self) -> pd.Series:
        """The report of each of `paired`."""
        return self.paired["report_id"].map(self.job.cohort.reports["text"])


@dataclass(frozen=True)
class Supplied:
    """Labels, with sentences for the run's notes and perhaps a table for `pseudo_labels.csv`."""

    targets: Targets
    notes: tuple[str, ...] = ()
    table: pd.DataFrame | None = None


class LabelSource(Protocol):
    # Completes "experiment=NAME needs …", which is the error where a source has no labels.
    needs: str

    def targets(self, cohort: TrainingCohort) -> pd.DataFrame | Supplied:
        """A row for each nodule that it labels and a column for each class: 1, 0 or NaN."""


Supply = Callable[[Mapping[str, Any], TrainingCohort], Supplied]


def supplied_by(component: Mapping[str, Any], cohort: TrainingCohort) -> Supplied:
    """One source's labels, checked, with a column for every class."""
    source: LabelSource = build(component)
    if not hasattr(source, "targets"):
        raise InputError(f"{component[TARGET]} is no label source. Give it a method targets.")
    given = source.targets(cohort)
    if not isinstance(given, pd.DataFrame | Supplied):
        raise InputError(f"{component[TARGET]}.targets must return a DataFrame of labels.")
    supplied = given if isinstance(given, Supplied) else Supplied(Targets.certain(given))
    values, weights = supplied.targets.values, supplied.targets.weights
    if values.empty:
        raise InputError(
            f"experiment={cohort.job.experiment.name} needs {getattr(source, 'needs', 'labels')}, "
            "and the cohort has none. Add some, or leave this experiment out."
        )
    classes = cohort.label_set.class_names
    unknown = [name for name in values if name not in classes]
    for is_right, fault in [
        (values.index.isin(cohort.nodules.index).all(), "rows that are not train nodules' ids"),
        (values.index.is_unique, "several rows for one nodule"),
        (not unknown, f"columns that are not classes of the label set: {unknown}"),
        ((values.isin([0, 1]) | values.isna()).all(axis=None), "values other than 1, 0 and NaN"),
    ]:
        if not is_right:
            raise InputError(f"{component[TARGET]} gave {fault}. Correct its method targets.")
    whole = Targets(
        values.astype(float).reindex(columns=classes).rename_axis("nodule_id"),
        weights.reindex(columns=classes, fill_value=0.0).rename_axis("nodule_id"),
    )
    return Supplied(whole, supplied.notes, supplied.table)


def training_targets(cohort: TrainingCohort, supply: Supply = supplied_by) -> Supplied:
    """The experiment's labels, for the classes with enough positives and negatives to learn."""
    job, settings = cohort.job, cohort.job.settings.labels
    parts = [supply(source, cohort) for source in job.experiment.sources]
    targets = reduce(Targets.overruled_by, [part.targets for part in parts])
    notes = [note for part in parts for note in part.notes]
    if settings.shuffle:
        order = np.random.default_rng(job.seed).permutation(len(targets.values))
        targets = Targets(
            *(part.iloc[order].set_axis(part.index) for part in (targets.values, targets.weights))
        )
        notes.append("This is a control: the labels were shuffled among the nodules.")
    enough = label_counts(targets.values).min(axis=1) >= settings.min_per_value
    if not enough.any():
        raise InputError(
            f"experiment={job.experiment.name} needs more labels. No class has "
            f"{settings.min_per_value} positive and {settings.min_per_value} negative training "
            f"labels among {len(targets.values)} nodules. Add nodules, or lower "
            f"labels.min_per_value. {' '.join(notes)}".strip()
        )
    table = next((part.table for part in reversed(parts) if part.table is not None), None)
    return Supplied(targets.restricted_to(list(enough.index[enough])), tuple(notes), table)
