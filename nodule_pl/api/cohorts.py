"""Loading a cohort."""

from pathlib import Path

import pandas as pd

from nodule_pl.api.calling import Table, as_given, config_for, undisturbed
from nodule_pl.cohort import loading
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.mapping import check_headings, check_names
from nodule_pl.errors import InputError
from nodule_pl.workflows.cohorts import check_columns, load_named_cohort


def load_cohort(
    nodules: Table | None = None,
    *settings: str,
    reports: pd.DataFrame | None = None,
    verbose: bool = False,
    **named: object,
) -> Cohort:
    """Read and check a cohort: a folder, two DataFrames or, with nothing, the synthetic one."""
    if isinstance(nodules, pd.DataFrame):
        config = config_for("check", settings, named)
        given = {"nodules": as_given(nodules)} | ({} if reports is None else {"reports": reports})
        check_names(config.data)
        check_headings(config.data.columns, [(*pair, config.data) for pair in given.items()])
        with undisturbed(config, verbose):
            return loading.load_cohort(Path.cwd(), config.cache_dir, config.data, given)
    if reports is not None:
        raise InputError("reports= goes with a DataFrame of nodules. A folder holds its own.")
    config = config_for("check", settings, {"data.root": nodules, **named})
    check_columns(config)
    with undisturbed(config, verbose):
        return load_named_cohort(config)
