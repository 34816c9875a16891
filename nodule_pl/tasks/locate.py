"""`task=locate`: find the lesions of reports whose scans are known."""

from nodule_pl.config.config import Config
from nodule_pl.errors import InputError
from nodule_pl.workflows.cohorts import check_columns
from nodule_pl.workflows.locate import locate_into


def run(config: Config) -> None:
    table, output = config.needs("input", "reports.csv"), config.needs("output", "nodules.csv")
    if output.is_dir() or output.suffix.lower() != ".csv" or output.resolve() == table.resolve():
        raise InputError(f"output={output} is the input, or not such a file as COHORT/nodules.csv.")
    check_columns(config, "reports with scans")
    locate_into(config, table, output)
