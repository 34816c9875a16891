"""Training a run."""

import pandas as pd

from nodule_pl.api.calling import Where, config_for, undisturbed
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.errors import InputError
from nodule_pl.runs.results import Run
from nodule_pl.workflows import train as train_workflow


def train(
    cohort: Cohort | Where | None = None, *settings: str, verbose: bool = False, **named: object
) -> Run:
    """Train one run, or finish it, or find it finished. With no cohort, on the synthetic one."""
    if isinstance(cohort, pd.DataFrame):
        raise InputError("train takes a cohort. Make one from a DataFrame with load_cohort.")
    loaded = cohort if isinstance(cohort, Cohort) else None
    config = config_for("train", settings, named if loaded else {"data.root": cohort, **named})
    with undisturbed(config, verbose):
        return train_workflow.train(config, loaded)
