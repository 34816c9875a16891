"""The built-in sources of image labels. Nothing else differs between the built-in experiments."""

from dataclasses import dataclass

import pandas as pd

from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.console import counted
from nodule_pl.labels.f1 import f1_summary
from nodule_pl.supervision.label_source import Supplied, TrainingCohort
from nodule_pl.supervision.reading import Reading
from nodule_pl.training.targets import Targets

PAIRED = "train nodules with a report_id"


class PseudoLabels:
    """What the labeller reads in each nodule's report, as corrected in review."""

    needs = PAIRED

    def targets(self, cohort: TrainingCohort) -> pd.DataFrame | Supplied:
        if cohort.paired.empty:
            return pd.DataFrame()
        reading = cohort.reader.by_model(cohort.paired)
        was_reviewed = reading.reviewed.notna().any(axis=1)
        own = reading.own[reading.has_own & ~was_reviewed]
        read, notes = reading.labels.loc[own.index].where(own.notna()), []
        reports = counted(len(own), "paired report")
        if len(own) and (f1 := f1_summary(read, own)["micro_f1"]) is not None:
            notes.append(
                f"Pseudo-labels agree with the own labels of {reports} at micro-F1 {f1:.3f}."
            )
        if len(own):
            differing = (read - own).any(axis=1).sum()
            notes.append(
                f"The own labels of {reports} are not trained on in "
                f"experiment={cohort.job.experiment.name}, and {differing:,} of them differ from "
                "the pseudo-labels. experiment=manual trains on them."
            )
        if was_reviewed.any():
            corrected = (reading.reviewed - reading.labels).any(axis=1).sum()
            notes.append(
                f"The report labels of {counted(was_reviewed.sum(), 'nodule')} were checked in "
                f"review, which corrected {corrected:,} of them. They are trained on as reviewed."
            )
            reading = reading.overruled_by(reading.reviewed)
        return _from_reading(reading, cohort, notes)


class ReportsOwnLabels:
    """What people read in the reports, and the labeller's labels where they read nothing."""

    needs = "train nodules whose reports have their own labels"

    def targets(self, cohort: TrainingCohort) -> pd.DataFrame | Supplied:
        if not is_labelled(cohort.job.cohort.reports.loc[cohort.paired["report_id"]]).any():
            return pd.DataFrame()
        reading = cohort.reader.by_hand(cohort.paired)
        note = (
            f"{reading.has_own.sum():,} nodules have their reports' own labels. "
            f"Pseudo-labels stand in for the other {(~reading.has_own).sum():,}."
        )
        return _from_reading(reading, cohort, [note])


class ImageLabels:
    """The classes in the table of nodules."""

    needs = "train nodules with image classes"

    def targets(self, cohort: TrainingCohort) -> pd.DataFrame:
        labelled = has_image_labels(cohort.nodules, cohort.label_set)
        return cohort.nodules.loc[labelled, cohort.label_set.class_names]


@dataclass(frozen=True)
class TeacherLabels:
    """The paired nodules as another experiment's model sees them, cut at 0.5.

    A `weak` label counts for little, and for less the less sure the model is.
    """

    teacher: str
    weak: bool = False
    needs = PAIRED

    def targets(self, cohort: TrainingCohort) -> pd.DataFrame | Supplied:
        if cohort.paired.empty:
            return pd.DataFrame()
        scores = cohort.teacher_scores(self.teacher, cohort.paired)
        labels = (scores > 0.5).astype(float).where(scores.notna())
        if self.weak:
            weights = cohort.job.settings.labels.filled_weight * (2 * scores - 1).abs()
            return Supplied(Targets(labels, weights.fillna(0)))
        confidences = scores.where(labels == 1, 1 - scores).round(4).add_suffix("_confidence")
        return Supplied(Targets.certain(labels), table=labels.join(confidences).reset_index())


def _from_reading(reading: Reading, cohort: TrainingCohort, notes: list[str]) -> Supplied:
    settings = cohort.job.settings.labels
    targets = reading.targets(settings)
    doubtful = reading.doubtful(targets.values, settings).any(axis=1)
    if settings.weigh_by_confidence and doubtful.any():
        weighting = (
            "Confidence weights the training labels. It is below "
            f"{settings.min_truth_confidence:g} for {doubtful.sum():,} of "
            f"{counted(len(doubtful), 'nodule')}."
        )
        notes = [*notes, weighting]
    return Supplied(targets, (*notes, *reading.notes()), reading.as_table(targets))
