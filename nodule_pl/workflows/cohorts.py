"""The cohort that a config names.

Loading is imported where it is used, so that a command with no cohort starts without the scans.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from nodule_pl.cohort.mapping import check_headings, check_names
from nodule_pl.config.config import Config
from nodule_pl.config.task_settings import COHORT, is_among
from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.tables.format import OUR_FORMAT, TableFormat
from nodule_pl.tables.reading import find_table

if TYPE_CHECKING:
    from nodule_pl.cohort.cohort import Cohort
    from nodule_pl.cohort.survey import Keeper


def cohort_root(config: Config) -> tuple[Path, TableFormat]:
    data = config.data
    if data.root:
        return data.root, data
    from nodule_pl.sources.synthetic.cohort import synthetic_cohort

    form = OUR_FORMAT.model_copy(update={"label_set": config.label_set})
    return synthetic_cohort(data.synthetic, config.cache_dir, data.language), form


def extra_format(config: Config) -> TableFormat:
    """The encoding is that of the user's export. Another cohort need not share it."""
    return config.data.model_copy(update={"encoding": None})


def check_columns(config: Config, input_kind: str | None = None) -> None:
    """Refuse an entry of `data.columns` that none of the command's tables answers."""
    check_names(data := config.data)
    tables: list[tuple[str, Path, TableFormat]] = []
    if input_kind and config.input:
        tables.append((input_kind, config.input, data))
    for root, form in ((data.root, data), (data.extra_root, extra_format(config))):
        for kind in ("nodules", "reports"):
            if root and (table := find_table(root, kind)):
                tables.append((kind, table, form))
    if tables or not data.root:  # A folder with no table gets its own message.
        check_headings(data.columns, tables)


def check_loaded(config: Config, cohort: Cohort) -> None:
    """For a cohort that comes from Python, and not from the settings."""
    if cohort.was_edited:
        raise InputError("The cohort has been edited. Give its edited tables to load_cohort.")
    for name in config.given:
        if is_among(name, [*COHORT, "data.synthetic"]) and name != "data.language":
            raise InputError(f"{name} has no effect on a loaded cohort. Give it to load_cohort.")


def load_named_cohort(config: Config, keeper: Keeper | None = None) -> Cohort:
    from nodule_pl.cohort.loading import load_cohort

    root, form = cohort_root(config)
    cohort = load_cohort(root, config.cache_dir, form, keeper=keeper)
    if cohort.split_automatically and not config.data.folds:
        say(f"{cohort.name} has nothing in a column split, so its patients are divided here.")
    if extra := config.data.extra_root:
        return cohort.with_extra(
            load_cohort(extra, config.cache_dir, extra_format(config), keeper=keeper)
        )
    return cohort


def open_cohort(config: Config) -> Cohort:
    cohort = load_named_cohort(config)
    say(f"{cohort}.")
    return cohort


def reports_cohort(config: Config) -> Cohort | None:
    """A labeller needs no CT: with no `data.root` it has no cohort, and reports alone will do."""
    root = config.data.root
    if root and not find_table(root, "nodules") and (reports := find_table(root, "reports")):
        from nodule_pl.cohort.loading import load_reports_only

        return load_reports_only(reports, config.data)
    return open_cohort(config) if root else None
