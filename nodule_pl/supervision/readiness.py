"""Which experiments a cohort has the labels for, by working out the labels as training does."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from nodule_pl.errors import InputError
from nodule_pl.runs.job import Job
from nodule_pl.runs.settings import BUILT_IN, Experiment, built_in_experiment
from nodule_pl.storage import digest
from nodule_pl.supervision.label_source import (
    Supplied,
    TrainingCohort,
    supplied_by,
    training_targets,
)
from nodule_pl.supervision.references import reference_for


def verdicts(job: Job) -> list[str]:
    """A sentence for each built-in experiment and the job's own, and then notes and warnings."""
    supplied: dict[str, Supplied] = {}

    def supply_once(component: Mapping[str, Any], cohort: TrainingCohort) -> Supplied:
        if (key := digest(component)) not in supplied:
            supplied[key] = supplied_by(component, cohort)
        return supplied[key]

    def teacher_scores(teacher: str, nodules: pd.DataFrame) -> pd.DataFrame:
        """A student has its teacher's labels and more, so it can run if the teacher can."""
        if lack(built_in_experiment(teacher)):
            raise InputError(f"it needs experiment={teacher}, which cannot run.")
        return pd.DataFrame(np.nan, nodules.index, job.cohort.label_set.class_names)

    def lack(experiment: Experiment) -> str:
        try:
            training_targets(replace(cohort, job=replace(job, experiment=experiment)), supply_once)
        except InputError as error:
            return str(error)
        return ""

    cohort = TrainingCohort.of(job, teacher_scores)
    experiments = {name: built_in_experiment(name) for name in BUILT_IN}
    experiments[job.experiment.name] = job.experiment
    sentences = [_sentence(name, lack(experiment)) for name, experiment in experiments.items()]
    sentences += [note for labels in supplied.values() for note in labels.notes]
    references = [reference_for(split, cohort.reader) for split in ("val", "test")]
    return [*sentences, *(warning for reference in references for warning in reference.warnings)]


def _sentence(experiment: str, lack: str) -> str:
    subject = f"experiment={experiment}"
    if not lack:
        return f"{subject} can run."
    return lack if lack.startswith(subject) else f"{subject} cannot run: {lack}"
