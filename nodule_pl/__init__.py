"""Train a lung-nodule CT classifier from radiology reports."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nodule_pl.errors import InputError

if TYPE_CHECKING:
    from nodule_pl.api import (
        Cohort,
        Evaluation,
        Model,
        Run,
        compare,
        evaluate,
        label_lesions,
        label_reports,
        load_cohort,
        load_model,
        locate,
        train,
    )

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
__version__ = "0.4.0"
# Caches and runs are keyed on this, and not on the release: raise it when their results change.
REVISION = 3


def __getattr__(name: str) -> Any:
    """The API is imported on first use, since it brings torch with it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("nodule_pl.api"), name)
