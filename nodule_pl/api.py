"""nodule_pl from Python. docs/api.md describes it.

These call what the command line calls. They print only with `verbose=True`, and leave the
process's threads, random state, logging and warnings as they were.
"""

import logging
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import pandas as pd
import torch

from nodule_pl.cohort import loading
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.mapping import check_headings, check_names
from nodule_pl.cohort.positions import WAYS
from nodule_pl.cohort.reports import REQUIRED, parse_reports
from nodule_pl.console import showing
from nodule_pl.errors import InputError
from nodule_pl.image.calibration import calls
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.locating.tables import nodule_table, unplaced_table
from nodule_pl.parallel import default_threads
from nodule_pl.runs.results import Run
from nodule_pl.sources.scan_folder import holds_scans
from nodule_pl.supervision.label_export import with_labels
from nodule_pl.supervision.lesion_table import lesion_table
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import SUFFIXES, read_table
from nodule_pl.tasks import compare as compare_task
from nodule_pl.tasks import evaluate as evaluate_task
from nodule_pl.tasks import locate as locate_task
from nodule_pl.tasks import predict as predict_task
from nodule_pl.tasks import train as train_task
from nodule_pl.tasks.cohorts import check_columns, load_named_cohort
from nodule_pl.tasks.composing import compose_config
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.labellers import labeller_for, with_stored_label_set
from nodule_pl.tasks.relevance import refuse_unused
from nodule_pl.text.labeller import LesionLabels
from nodule_pl.training.quiet import LIBRARY_LOGGERS, quieten_libraries
from nodule_pl.workflows.evaluate import Evaluation

Where = str | PathLike[str]
Table: TypeAlias = Where | pd.DataFrame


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

        A row that cannot be scored says why in its `status`. A scan that cannot be searched gives
        a warning, or an error if none can.
        """
        config = _config("predict", settings, {"review.nodules": 0, **named})
        config = config.with_label_set(self.ensemble.label_set)
        if config.export:
            raise InputError("Model.predict writes no files. For export=, run task=predict.")
        place = None if isinstance(nodules, pd.DataFrame) else Path(nodules).expanduser()
        with _undisturbed(config, verbose):
            if place is None or not holds_scans(place):
                table = _table(nodules, "nodules", config.data)
                return predict_task.score_table(config, self.ensemble, *table).found.as_table()
            outcome = predict_task.score_scans(config, self.ensemble, place)
        if outcome.failures:
            warnings.warn("\n".join(outcome.failures), stacklevel=2)
        return outcome.found.as_table()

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
    named = {"trust_code": trust_code}
    configs = [_config("predict", (), {"model": one, **named}) for one in _several(model)]
    with _undisturbed(configs[0], verbose=False):
        models = [one for config in configs for one in predict_task.ensemble_for(config).models]
    return Model(Ensemble(models))


def label_reports(
    reports: Table | Iterable[str],
    *settings: str,
    language: str | None = None,
    verbose: bool = False,
    **named: object,
) -> pd.DataFrame:
    """The columns of `labels.csv`, for texts, a DataFrame, or the path of a table."""
    config = _config("label", settings, {"data.language": language, **named})
    cells, parsed, lesions, labels = _read(reports, config, verbose)
    return with_labels(cells, parsed, [main for main, *_ in lesions], labels).reset_index(drop=True)


def label_lesions(
    reports: Table | Iterable[str],
    *settings: str,
    language: str | None = None,
    verbose: bool = False,
    **named: object,
) -> pd.DataFrame:
    """The columns of `labels.lesions.csv`, for whatever `label_reports` takes."""
    config = _config("label", settings, {"data.language": language, **named})
    return lesion_table(*_read(reports, config, verbose)[1:])


def _read(
    reports: Table | Iterable[str], config: Config, verbose: bool
) -> tuple[pd.DataFrame, pd.DataFrame, list[list[LesionLabels]], list[str]]:
    """The table's cells, its reports, their lesions, and the names of the labels."""
    if isinstance(reports, str) and not reports.lower().endswith((*SUFFIXES, ".xls", ".txt")):
        reports = [reports]
    if not isinstance(reports, str | PathLike | pd.DataFrame):
        texts = list(reports)
        reports = pd.DataFrame({"report_id": range(1, len(texts) + 1), "text": texts})
    with _undisturbed(config, verbose):
        config = with_stored_label_set(config)
        labeller, form = labeller_for(config), config.data
        path, frame = _table(reports, "reports", form)
        cells = read_table(path, REQUIRED, form, frame)
        parsed = parse_reports(cells, path, problems := Problems(), form.label_set)
        problems.raise_if_any()
        return cells, parsed, labeller.read(parsed["text"].tolist()), labeller.labels


def locate(
    reports: Table,
    *settings: str,
    language: str | None = None,
    unplaced: bool = False,
    verbose: bool = False,
    **named: object,
) -> pd.DataFrame:
    """The nodules that `task=locate` places or, with `unplaced`, the lesions that it does not."""
    config = _config("locate", settings, {"data.language": language, **named})
    path, frame = _table(reports, "reports with scans", config.data)
    with _undisturbed(config, verbose):
        paired = locate_task.read_paired_reports(path, config, frame)
        with locate_task.locator_for(config) as locator:
            placements = locator.locate(locator.paired_cases(paired))
    return (unplaced_table if unplaced else nodule_table)(placements, locate_task.image_as_given)


def load_cohort(
    nodules: Table | None = None,
    *settings: str,
    reports: pd.DataFrame | None = None,
    verbose: bool = False,
    **named: object,
) -> Cohort:
    """Read and check a cohort: a folder, two DataFrames or, with nothing, the synthetic one."""
    if isinstance(nodules, pd.DataFrame):
        config = _config("check", settings, named)
        given = {"nodules": _as_given(nodules)} | ({} if reports is None else {"reports": reports})
        check_names(config.data)
        check_headings(config.data.columns, [(*pair, config.data) for pair in given.items()])
        with _undisturbed(config, verbose):
            return loading.load_cohort(Path.cwd(), config.cache_dir, config.data, given)
    if reports is not None:
        raise InputError("reports= goes with a DataFrame of nodules. A folder holds its own.")
    config = _config("check", settings, {"data.root": nodules, **named})
    check_columns(config)
    with _undisturbed(config, verbose):
        return load_named_cohort(config)


def train(
    cohort: Cohort | Where | None = None, *settings: str, verbose: bool = False, **named: object
) -> Run:
    """Train one run, or finish it, or find it finished. With no cohort, on the synthetic one."""
    if isinstance(cohort, pd.DataFrame):
        raise InputError("train takes a cohort. Make one from a DataFrame with load_cohort.")
    loaded = cohort if isinstance(cohort, Cohort) else None
    config = _config("train", settings, named if loaded else {"data.root": cohort, **named})
    with _undisturbed(config, verbose):
        return train_task.train(config, loaded)


def compare(*settings: str, verbose: bool = False, **named: object) -> dict[str, pd.DataFrame]:
    """Write the report of the runs in `output_dir`, and return its tables by name."""
    config = _config("compare", settings, named)
    with _undisturbed(config, verbose):
        return compare_task.compare(config)


def evaluate(
    model: Where | Run | Iterable[Where | Run],
    cohort: Cohort | Where,
    *settings: str,
    verbose: bool = False,
    **named: object,
) -> Evaluation:
    """Test whatever `load_model` takes on patients that it has not met, and save the report."""
    if isinstance(model, Model):
        raise InputError("evaluate takes a run or its path, to check what the model learned from.")
    if isinstance(cohort, pd.DataFrame):
        raise InputError("evaluate takes a cohort. Make one from a DataFrame with load_cohort.")
    loaded = cohort if isinstance(cohort, Cohort) else None
    named = named if loaded else {"data.root": cohort, **named}
    configs = [_config("evaluate", settings, {"model": one, **named}) for one in _several(model)]
    with _undisturbed(configs[0], verbose):
        files = [file for config in configs for file in config.model_files("model.pt")]
        return evaluate_task.evaluate(configs[0], files, loaded)


def _several(model: Where | Run | Iterable[Where | Run]) -> list[Where | Run]:
    if several := [model] if isinstance(model, str | PathLike | Run) else list(model):
        return several
    raise InputError("The list of models is empty. Name at least one run.")


def _config(task: str, settings: Iterable[str], named: Mapping[str, object]) -> Config:
    values = {
        name: value.path if isinstance(value, Run) else value for name, value in named.items()
    }
    if stray := [text for text in settings if not isinstance(text, str) or "=" not in text]:
        raise InputError(
            f"{str(stray[0])[:40]!r} is no setting. Write name=value, or use a keyword."
        )
    config_dir = str(values.pop("config_dir", None) or "")
    overrides = [f"{name}={value}" for name, value in values.items() if value is not None]
    config = compose_config([f"task={task}", *settings, *overrides], config_dir)
    refuse_unused(config)
    return config


def _table(table: Table, kind: str, form: TableFormat) -> tuple[Path, pd.DataFrame | None]:
    """A DataFrame's paths are relative to the working folder."""
    source = table if isinstance(table, pd.DataFrame) else Path(table).expanduser()
    check_names(form)
    check_headings(form.columns, [(kind, source, form)])
    return (source, None) if isinstance(source, Path) else (Path(kind), _as_given(source))


def _as_given(table: pd.DataFrame) -> pd.DataFrame:
    """A cohort's own table has each position in LPS, beside the way in which it was given."""
    if "position_from" not in table:
        return table
    other_ways = [name for way, names in WAYS.items() if way != "lps" for name in names]
    return table.drop(columns=[*other_ways, *table.filter(regex="^seen_")], errors="ignore")


@contextmanager
def _undisturbed(config: Config, verbose: bool) -> Iterator[None]:
    threads = torch.get_num_threads()
    levels = {name: logging.getLogger(name).level for name in LIBRARY_LOGGERS}
    gpus = range(torch.cuda.device_count()) if torch.cuda.is_initialized() else []
    try:
        with showing(verbose), warnings.catch_warnings(), torch.random.fork_rng(gpus):
            quieten_libraries()
            torch.set_num_threads(config.threads or default_threads())
            yield
    finally:
        torch.set_num_threads(threads)
        for name, level in levels.items():
            logging.getLogger(name).setLevel(level)
