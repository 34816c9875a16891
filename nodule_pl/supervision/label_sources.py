"""Where each method gets its image labels. Nothing else differs between the methods."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce

import numpy as np
import pandas as pd

from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.cohort.splits import fraction_of_patients
from nodule_pl.console import counted
from nodule_pl.errors import InputError
from nodule_pl.labels import IMAGE_CLASSES, REPORT_LABELS
from nodule_pl.runs.job import Job
from nodule_pl.supervision.english_reports import EnglishReader
from nodule_pl.supervision.report_labels import Reading, ReportReader
from nodule_pl.training.metrics import f1_summary, label_counts
from nodule_pl.training.targets import Targets

# Scores nodules with another method's model of the same seed, training it if need be.
TeacherScores = Callable[[str, pd.DataFrame], pd.DataFrame]


@dataclass
class Labelling:
    """What a source may draw on, and what the sources have to say about their labels."""

    job: Job
    nodules: pd.DataFrame
    reader: ReportReader | EnglishReader
    teacher_scores: TeacherScores
    pseudo_labels: pd.DataFrame | None = None
    notes: list[str] = field(default_factory=list)
    made: dict[object, Targets] = field(default_factory=dict)  # by source

    @classmethod
    def of(cls, job: Job, teacher_scores: TeacherScores) -> "Labelling":
        if (train := job.cohort.split("train")).empty:
            raise InputError(f"{job.cohort.root} has no train nodule. Check its splits.")
        reader = EnglishReader(job) if job.settings.language == "en" else ReportReader(job)
        nodules = fraction_of_patients(train, job.train_fraction, seed=job.seed)
        return cls(job, nodules, reader, teacher_scores)

    def targets_from(self, source: Callable[["Labelling"], Targets]) -> Targets:
        if source not in self.made:
            self.made[source] = source(self)
        return self.made[source]

    def paired(self) -> pd.DataFrame:
        """The paper's dataset 3."""
        paired = self.nodules[self.nodules["report_id"] != ""]
        if paired.empty:
            raise InputError(
                f"experiment={self.job.experiment} needs train nodules with a report_id, and the "
                "cohort has none. Fill in that column."
            )
        return paired

    def targets_of(self, reading: Reading) -> Targets:
        self.notes += reading.notes()
        targets = reading.targets(self.job.settings.labels)
        self.pseudo_labels = reading.as_table(targets)
        return targets


def from_text_model(labelling: Labelling) -> Targets:
    reading = labelling.reader.by_model(labelling.paired())
    own = reading.reports.loc[is_labelled(reading.reports), REPORT_LABELS]
    if len(own) and (f1 := f1_summary(reading.labels.loc[own.index], own)["micro_f1"]) is not None:
        labelling.notes.append(
            f"Pseudo-labels agree with the own labels of {counted(len(own), 'paired report')} at "
            f"micro-F1 {f1:.3f}."
        )
    if len(own):
        differing = (reading.labels.loc[own.index] != own).any(axis=1).sum()
        labelling.notes.append(
            f"The own labels of {counted(len(own), 'paired report')} are not trained on in "
            f"experiment={labelling.job.experiment}, and {differing:,} of them differ from the "
            "pseudo-labels. experiment=manual trains on them."
        )
    return labelling.targets_of(reading)


def from_labelled_reports(labelling: Labelling) -> Targets:
    paired = labelling.paired()
    if not is_labelled(labelling.job.cohort.reports.loc[paired["report_id"]]).any():
        raise InputError(
            "experiment=manual needs train nodules whose reports have their own 16 labels, and "
            "the cohort has none. Label some, or leave this experiment out."
        )
    reading = labelling.reader.by_hand(paired)
    labelled = is_labelled(reading.reports)
    labelling.notes.append(
        f"{labelled.sum():,} nodules have their reports' own labels. "
        f"Pseudo-labels stand in for the other {(~labelled).sum():,}."
    )
    return labelling.targets_of(reading)


def from_radiologists(labelling: Labelling) -> Targets:
    labelled = labelling.nodules[has_image_labels(labelling.nodules)]
    if labelled.empty:
        raise InputError(
            f"experiment={labelling.job.experiment} needs train nodules with image classes, and "
            "the cohort has none. Label some, or leave this experiment out."
        )
    return Targets.certain(labelled[IMAGE_CLASSES])


def from_supervised_model(labelling: Labelling) -> Targets:
    scores = labelling.teacher_scores("supervised", labelling.paired())
    labels = _likelier(scores)
    confidences = scores.where(labels == 1, 1 - scores).round(4).add_suffix("_confidence")
    labelling.pseudo_labels = labels.join(confidences).reset_index()
    return Targets.certain(labels)


def from_proposed_model(labelling: Labelling) -> Targets:
    """Weak labels for every class, each counting for more the surer the model is."""
    scores = labelling.teacher_scores("proposed", labelling.paired())
    weights = labelling.job.settings.labels.filled_weight * (2 * scores - 1).abs()
    return Targets(_likelier(scores), weights.fillna(0))


def _likelier(scores: pd.DataFrame) -> pd.DataFrame:
    return (scores > 0.5).astype(float).where(scores.notna())


# Where two sources label the same class of a nodule, the later one wins.
METHODS: dict[str, list[Callable[[Labelling], Targets]]] = {
    "proposed": [from_text_model],
    "supervised": [from_radiologists],
    "self_training": [from_supervised_model, from_radiologists],
    "manual": [from_labelled_reports],
    "combined": [from_text_model, from_radiologists],
    "filled": [from_proposed_model, from_text_model],
}


def training_targets(labelling: Labelling) -> Targets:
    """The method's labels, for the classes with enough positives and negatives to learn."""
    job, settings = labelling.job, labelling.job.settings.labels
    targets = reduce(Targets.overruled_by, map(labelling.targets_from, METHODS[job.experiment]))
    if settings.shuffle:
        order = np.random.default_rng(job.seed).permutation(len(targets.values))
        targets = Targets(
            *(part.iloc[order].set_axis(part.index) for part in (targets.values, targets.weights))
        )
        labelling.notes.append("This is a control: the labels were shuffled among the nodules.")
    enough = label_counts(targets.values).min(axis=1) >= settings.min_per_value
    if not enough.any():
        raise InputError(
            f"experiment={job.experiment} needs more labels. No class has "
            f"{settings.min_per_value} positive and {settings.min_per_value} negative training "
            f"labels among {len(targets.values)} nodules. Add nodules, or lower "
            f"labels.min_per_value. {' '.join(labelling.notes)}".strip()
        )
    return targets.restricted_to([name for name in IMAGE_CLASSES if enough[name]])
