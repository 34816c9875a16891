"""`task=locate`: find the lesions of reports whose scans are known."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.nodules import paths_in
from nodule_pl.cohort.reports import REQUIRED, parse_reports
from nodule_pl.console import counted, print_table, say
from nodule_pl.errors import InputError
from nodule_pl.locating.placing import Placement
from nodule_pl.locating.searching import check_detector
from nodule_pl.locating.tables import ImageOf, nodule_table, share_placed, unplaced_table
from nodule_pl.pages.placements import write_placements
from nodule_pl.parallel import default_threads
from nodule_pl.tables.columns import Columns
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import read_table
from nodule_pl.tables.writing import write_table
from nodule_pl.tasks.cohorts import check_columns
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.labellers import labeller_for
from nodule_pl.training.hardware import FULL, choose_hardware, prepare_process
from nodule_pl.workflows.locate import Locator

UNPLACED, PAGE = ".unplaced.csv", ".review.html"
FAULTS_SHOWN = 5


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


def read_paired_reports(
    path: Path, config: Config, given: pd.DataFrame | None = None
) -> pd.DataFrame:
    cells, problems = read_table(path, [*REQUIRED, "image"], config.data, given), Problems()
    columns = Columns(cells, path, problems)
    reports = parse_reports(cells, path, problems, config.label_set)
    reports = reports.assign(
        image=paths_in(columns, "image", required=True), series=columns.text("series")
    )
    problems.raise_if_any()
    return reports


def image_as_given(placement: Placement) -> Path | str:
    return placement.source.image if placement.source else ""


@contextmanager
def locator_for(config: Config) -> Iterator[Locator]:
    check_detector(config.locate.detector)
    labeller = labeller_for(config)
    with replace(choose_hardware(config.trainer), devices=1, precision=FULL).claimed() as hardware:
        say(hardware.describe())
        yield Locator(
            config.locate,
            labeller,
            config.cache_dir,
            hardware.device,
            config.threads or default_threads(),
        )


def is_a_shard(config: Config) -> bool:
    if config.locate.shard is not None:
        say(
            "This shard's scans are searched. When all are, "
            "run the command without locate.shard and locate.shards."
        )
    return config.locate.shard is not None


def write_results(
    config: Config, output: Path, placements: list[Placement], image_of: ImageOf
) -> None:
    shares = share_placed(placements)
    with config.outputs.writing(output) as nodules:
        write_table(nodules.draft, nodule_table(placements, image_of))
    with config.outputs.writing(nodules.path.with_suffix(UNPLACED)) as unplaced:
        write_table(unplaced.draft, unplaced_table(placements, image_of))
    with config.outputs.writing(nodules.path.with_suffix(PAGE)) as page:
        write_placements(page.draft, placements, shares, config.cache_dir, config.review.reports)
    if placements:
        print_table("Reported lesions that were placed", shares)
    reasons = Counter(one.reason for one in placements if one.reason).most_common()
    for reason, count in reasons[:FAULTS_SHOWN]:
        say(f"{counted(count, 'lesion')} not placed: {reason.rstrip('.')}.")
    if spoilt := [*dict.fromkeys(one.passed_over for one in placements if one.passed_over)]:
        damaged = counted(len(spoilt), "damaged one")
        say(f"Searched another series in place of {damaged}. {spoilt[0]}")
    if not placements:
        say("No report describes a nodule. Check data.language, and the column of text.")
    say(f"Nodules: {nodules.path}\nNot placed, with reasons and candidates: {unplaced.path}")
    say(f"Least certain first: {page.path}")


def refuse_if_nothing_was_searched(placements: list[Placement]) -> None:
    """One bad scan is no failure, but every scan being bad is."""
    if placements and all(one.is_faulty for one in placements):
        raise InputError(
            f"No scan could be searched. For {placements[0].name}: {placements[0].reason}"
        )
