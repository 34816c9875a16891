"""`task=locate`: find the lesions of reports whose scans are known."""

from nodule_pl.config.config import Config
from nodule_pl.training.hardware import prepare_process
from nodule_pl.workflows.cohorts import check_columns
from nodule_pl.workflows.locate import (
    image_as_given,
    is_a_shard,
    locator_for,
    read_paired_reports,
    refuse_if_nothing_was_searched,
    write_results,
)


def run(config: Config) -> None:
    table, output = config.needs("input", "reports.csv"), config.output_file("nodules.csv")
    check_columns(config, "reports with scans")
    reports = read_paired_reports(table, config)
    prepare_process(config.threads)
    with locator_for(config) as locator:
        placements = locator.locate(locator.paired_cases(reports))
    if not is_a_shard(config):
        write_results(config, output, placements, image_as_given)
        refuse_if_nothing_was_searched(placements)
