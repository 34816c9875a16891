"""Train a lung-nodule CT classifier from radiology reports."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nodule_pl.errors import InputError

if TYPE_CHECKING:
    from nodule_pl.api.cohorts import load_cohort
    from nodule_pl.api.locating import locate
    from nodule_pl.api.models import Model, load_model
    from nodule_pl.api.reports import label_lesions, label_reports
    from nodule_pl.api.studies import compare, evaluate, train
    from nodule_pl.cohort.cohort import Cohort
    from nodule_pl.runs.results import Run
    from nodule_pl.workflows.evaluate import Evaluation

__all__ = [
    "Cohort",
    "Evaluation",
    "InputError",
    "Model",
    "Run",
    "compare",
    "evaluate",
    "label_lesions",
    "label_reports",
    "load_cohort",
    "load_model",
    "locate",
    "train",
]
_HOMES = {
    "api.cohorts": ["load_cohort"],
    "api.locating": ["locate"],
    "api.models": ["Model", "load_model"],
    "api.reports": ["label_lesions", "label_reports"],
    "api.studies": ["compare", "evaluate", "train"],
    "cohort.cohort": ["Cohort"],
    "runs.results": ["Run"],
    "workflows.evaluate": ["Evaluation"],
}
__version__ = "0.6.0"
# Caches and runs are keyed on this, and not on the release: raise it when their results change.
REVISION = 5


def __getattr__(name: str) -> Any:
    """Each part of the API is imported on first use, with only the libraries that it needs."""
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
