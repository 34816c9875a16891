"""What every function of the API does round its task."""

import logging
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from nodule_pl.api.keywords import as_setting
from nodule_pl.cohort.mapping import check_headings, check_names
from nodule_pl.cohort.nodules import VOUCHED
from nodule_pl.cohort.position_columns import WAYS
from nodule_pl.config.composing import compose_config, refuse_unused
from nodule_pl.config.config import Config
from nodule_pl.console import showing
from nodule_pl.errors import InputError
from nodule_pl.parallel import default_threads, using_threads
from nodule_pl.tables.format import TableFormat
from nodule_pl.training.quiet import LIBRARY_LOGGERS, quieten_libraries

Where = str | PathLike[str]
Table: TypeAlias = Where | pd.DataFrame


def config_for(task: str, settings: Iterable[str], named: Mapping[str, object]) -> Config:
    values = {name: as_setting(name, value) for name, value in named.items() if value is not None}
    if stray := [text for text in settings if not isinstance(text, str) or "=" not in text]:
        raise InputError(
            f"{str(stray[0])[:40]!r} is no setting. Write name=value, or use a keyword."
        )
    config_dir = values.pop("config_dir", "")
    overrides = [f"{name}={value}" for name, value in values.items()]
    config = compose_config([f"task={task}", *settings, *overrides], config_dir)
    refuse_unused(config)
    return config


def table_at(table: Table, kind: str, form: TableFormat) -> tuple[Path, pd.DataFrame | None]:
    """A DataFrame's paths are relative to the working folder."""
    source = table if isinstance(table, pd.DataFrame) else Path(table).expanduser()
    check_names(form)
    check_headings(form.columns, [(kind, source, form)])
    return (source, None) if isinstance(source, Path) else (Path(kind), as_given(source))


def as_given(table: pd.DataFrame) -> pd.DataFrame:
    """A cohort's own table has each position in LPS, beside the way in which it was given."""
    if "position_from" not in table:
        return table
    other_ways = [name for way, names in WAYS.items() if way != "lps" for name in names]
    observed = [name for name in table.filter(regex="^seen_") if name != VOUCHED]
    return table.drop(columns=[*other_ways, *observed], errors="ignore")


@contextmanager
def undisturbed(config: Config, verbose: bool) -> Iterator[None]:
    levels = {name: logging.getLogger(name).level for name in LIBRARY_LOGGERS}
    borrowed = _torch_borrowed(config.torch_threads) if config.needs_torch else nullcontext()
    try:
        with showing(verbose), using_threads(config.threads), warnings.catch_warnings(), borrowed:
            quieten_libraries()
            yield
    finally:
        for name, level in levels.items():
            logging.getLogger(name).setLevel(level)


@contextmanager
def _torch_borrowed(threads: int | None) -> Iterator[None]:
    import torch

    theirs = torch.get_num_threads()
    gpus = range(torch.cuda.device_count()) if torch.cuda.is_initialized() else []
    try:
        with torch.random.fork_rng(gpus):
            torch.set_num_threads(threads or default_threads())
            yield
    finally:
        torch.set_num_threads(theirs)
