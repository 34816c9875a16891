"""Where each method gets its image labels. Nothing else differs between the methods."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from nodule_pl.cohort.reports import is_labelled
from nodule_pl.errors import InputError
from nodule_pl.labels import IMAGE_CLASSES, REPORT_LABELS
from nodule_pl.study.job import Job
from nodule_pl.study.report_labels import ReportReader
from nodule_pl.training.metrics import label_counts, micro_f1
from nodule_pl.training.targets import Targets


@dataclass
class Labelling:
    """What a source may draw on, and what the sources have to say about their labels."""

    job: Job
    nodules: pd.DataFrame
    reader: ReportReader
    pseudo_labels: pd.DataFrame | None = None
    notes: list[str] = field(default_factory=list)

    def paired(self) -> pd.DataFrame:
        """The paper's dataset 3."""
        paired = self.nodules[self.nodules["report_id"] != ""]
        if paired.empty:
            raise InputError(
                f"experiment={self.job.experiment} needs train nodules with a report_id, and the "
                "cohort has none. Fill in that column."
            )
        return paired


def from_text_model(labelling: Labelling) -> Targets:
    paired = labelling.paired()
    reading = labelling.reader.by_model(paired)
    if shared := len(paired) - len(reading.reports):
        labelling.notes.append(f"{shared:,} nodules share a report, so they got no label from it.")
    own = reading.reports.loc[is_labelled(reading.reports), REPORT_LABELS]
    if len(own):
        agreement = micro_f1(reading.labels.loc[own.index], own)
        labelling.notes.append(
            f"Pseudo-labels agree with the own labels of {len(own):,} paired reports at "
            f"micro-F1 {agreement:.3f}."
        )
    targets = reading.targets(labelling.job.settings.labels)
    labelling.pseudo_labels = reading.as_table(targets)
    return targets


METHODS: dict[str, Callable[[Labelling], Targets]] = {"proposed": from_text_model}


def training_targets(labelling: Labelling) -> Targets:
    """The method's labels, for the classes with enough positives and negatives to learn."""
    job, settings = labelling.job, labelling.job.settings.labels
    targets = METHODS[job.experiment](labelling)
    if settings.shuffle:
        order = np.random.default_rng(job.seed).permutation(len(targets.values))
        targets = Targets(
            *(part.iloc[order].set_axis(part.index) for part in (targets.values, targets.weights))
        )
        labelling.notes.append("This is a control: the labels were shuffled among the nodules.")
    enough = label_counts(targets.values).min(axis=1) >= settings.min_per_value
    if not enough.any():
        raise InputError(
            f"No class has {settings.min_per_value} positive and {settings.min_per_value} negative "
            f"training labels among {len(targets.values)} nodules. Add nodules, or lower "
            "labels.min_per_value."
        )
    return targets.restricted_to([name for name in IMAGE_CLASSES if enough[name]])
