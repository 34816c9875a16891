"""Placing the lesions of reports in their scans."""

import pandas as pd

from nodule_pl.api.calling import Table, config_for, table_at, undisturbed
from nodule_pl.workflows import locate as locate_workflow


def locate(
    reports: Table,
    *settings: str,
    language: str | None = None,
    unplaced: bool = False,
    verbose: bool = False,
    **named: object,
) -> pd.DataFrame:
    """The nodules that `task=locate` places or, with `unplaced`, the lesions that it does not."""
    config = config_for("locate", settings, {"data.language": language, **named})
    path, frame = table_at(reports, "reports with scans", config.data)
    with undisturbed(config, verbose):
        return locate_workflow.locate(
            config, locate_workflow.read_paired_reports(path, config, frame), unplaced=unplaced
        )
