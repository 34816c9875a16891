"""From an experiment's sources to the labels that its network trains on."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from nodule_pl.components import TARGET, build
from nodule_pl.errors import InputError
from nodule_pl.supervision.label_source import LabelSource, Supplied, TrainingCohort
from nodule_pl.training.metrics import label_counts
from nodule_pl.training.targets import Targets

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
