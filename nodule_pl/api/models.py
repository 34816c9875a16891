"""Loading trained models, and scoring with them."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from nodule_pl.api.calling import Table, Where, config_for, table_at, undisturbed
from nodule_pl.errors import InputError
from nodule_pl.image.calibration import calls
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.runs.results import Run
from nodule_pl.scans.catalogue import holds_scans
from nodule_pl.workflows.predict import predict_scans, predict_table


@dataclass(frozen=True)
class Model:
    """One trained image model, or several that answer as one."""

    ensemble: Ensemble

    @property
    def classes(self) -> list[str]:
        """Those that it learned."""
        return self.ensemble.learned_classes

    @property
    def thresholds(self) -> dict[str, float]:
        return self.ensemble.thresholds

    def predict(
        self, nodules: Table, *settings: str, verbose: bool = False, **named: object
    ) -> pd.DataFrame:
        """The columns of `scores.csv`, for a table of nodules, a scan or a folder of scans.

        A row that cannot be scored says why in its `status`. A scan that cannot be wholly read or
        searched gives a warning, or an error if none can be searched.
        """
        config = config_for("predict", settings, {"review.nodules": 0, **named})
        config = config.with_label_set(self.ensemble.label_set)
        if config.export:
            raise InputError("Model.predict writes no files. For export=, run task=predict.")
        place = None if isinstance(nodules, pd.DataFrame) else Path(nodules).expanduser()
        with undisturbed(config, verbose):
            if place is None or not holds_scans(place):
                table = table_at(nodules, "nodules", config.data)
                return predict_table(config, self.ensemble, *table).as_table()
            found = predict_scans(config, self.ensemble, place)
        if found.failures:
            warnings.warn("\n".join(found.failures), stacklevel=2)
        return found.as_table()

    def calls(self, scores: pd.DataFrame) -> pd.DataFrame:
        """For a table from `predict`: the columns of `scores.calls.csv`."""
        by_nodule = scores.set_index("nodule_id")[self.ensemble.label_set.class_names]
        return calls(by_nodule, self.thresholds).astype("Int8").reset_index()

    def __repr__(self) -> str:
        return f"Model of {', '.join(self.classes)}"


def load_model(
    model: Where | Run | Iterable[Where | Run] = "shipped", *, trust_code: bool = False
) -> Model:
    """From a run, its folder or `model.pt`, a wildcard, `shipped`, or a list of any of these."""
    configs = [config_for("predict", (), {"model": each}) for each in several(model)]
    with undisturbed(configs[0], verbose=False):
        files = [file for config in configs for file in config.model_files("model.pt")]
        return Model(Ensemble.load(files, trust_code=trust_code))


def several(model: Where | Run | Iterable[Where | Run]) -> list[Where | Run]:
    if isinstance(model, str) or not isinstance(model, Iterable):
        return [model]
    if models := list(model):
        return models
    raise InputError("The list of models is empty. Name at least one run.")
