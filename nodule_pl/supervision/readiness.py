"""Which experiments a cohort has the labels for, by working out the labels as training does."""

from dataclasses import replace

import numpy as np
import pandas as pd

from nodule_pl.errors import InputError
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.runs.job import Job
from nodule_pl.supervision.label_sources import METHODS, Labelling, training_targets
from nodule_pl.supervision.report_labels import ReportReader


def verdicts(job: Job) -> list[str]:
    """A sentence for each experiment, and then what the labelling has to say."""
    source = ReportReader(job).source
    if job.settings.language == "ja" and source.labels_as_rules_do():
        job = replace(job, settings=job.settings.model_copy(update={"text_model": "rules"}))
    lacks: dict[str, str] = {}

    def teacher_scores(teacher: str, nodules: pd.DataFrame) -> pd.DataFrame:
        """A student has its teacher's labels and more, so it can run if the teacher can."""
        if lack(teacher):
            raise InputError(f"it needs experiment={teacher}, which cannot run.")
        return pd.DataFrame(np.nan, nodules.index, IMAGE_CLASSES)

    def lack(experiment: str) -> str:
        if experiment not in lacks:
            try:
                training_targets(replace(labelling, job=replace(job, experiment=experiment)))
                lacks[experiment] = ""
            except InputError as error:
                lacks[experiment] = str(error)
        return lacks[experiment]

    labelling = Labelling.of(job, teacher_scores)
    sentences = [_sentence(experiment, lack(experiment)) for experiment in METHODS]
    return [*sentences, *dict.fromkeys(labelling.notes)]


def _sentence(experiment: str, lack: str) -> str:
    subject = f"experiment={experiment}"
    if not lack:
        return f"{subject} can run."
    return lack if lack.startswith(subject) else f"{subject} cannot run: {lack}"
