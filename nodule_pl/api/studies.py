"""Training a run, comparing runs, and testing a model on another cohort."""

from collections.abc import Iterable

import pandas as pd

from nodule_pl.api.calling import Where, config_for, undisturbed
from nodule_pl.api.models import Model, several
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.errors import InputError
from nodule_pl.runs.results import Run
from nodule_pl.workflows import compare as compare_workflow
from nodule_pl.workflows import evaluate as evaluate_workflow
from nodule_pl.workflows import train as train_workflow
from nodule_pl.workflows.evaluate import Evaluation


def train(
    cohort: Cohort | Where | None = None, *settings: str, verbose: bool = False, **named: object
) -> Run:
    """Train one run, or finish it, or find it finished. With no cohort, on the synthetic one."""
    loaded, named = _cohort_for("train", cohort, named)
    config = config_for("train", settings, named)
    with undisturbed(config, verbose):
        return train_workflow.train(config, loaded)


def compare(*settings: str, verbose: bool = False, **named: object) -> dict[str, pd.DataFrame]:
    """Write the report of the runs in `output_dir`, and return its tables by name."""
    config = config_for("compare", settings, named)
    with undisturbed(config, verbose):
        return compare_workflow.compare(config)


def evaluate(
    model: Where | Run | Iterable[Where | Run],
    cohort: Cohort | Where,
    *settings: str,
    verbose: bool = False,
    **named: object,
) -> Evaluation:
    """Test whatever `load_model` takes on patients that are new to it, and save the report."""
    if isinstance(model, Model):
        raise InputError("evaluate takes a run or its path, to check what the model learned from.")
    loaded, named = _cohort_for("evaluate", cohort, named)
    configs = [config_for("evaluate", settings, {"model": run, **named}) for run in several(model)]
    with undisturbed(configs[0], verbose):
        files = [file for config in configs for file in config.model_files("model.pt")]
        return evaluate_workflow.evaluate(configs[0], files, loaded)


def _cohort_for(
    task: str, cohort: Cohort | Where | None, named: dict[str, object]
) -> tuple[Cohort | None, dict[str, object]]:
    """A loaded cohort stays as it is, and a folder becomes a setting."""
    if isinstance(cohort, pd.DataFrame):
        raise InputError(f"{task} takes a cohort. Make one from a DataFrame with load_cohort.")
    return (cohort, named) if isinstance(cohort, Cohort) else (None, {"data.root": cohort, **named})
