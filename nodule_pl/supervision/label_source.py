"""What a source of image labels is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, Self

import pandas as pd

from nodule_pl.cohort.splits import fraction_of_patients
from nodule_pl.errors import InputError
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.runs.job import Job
from nodule_pl.supervision.report_labels import ReportReader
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
