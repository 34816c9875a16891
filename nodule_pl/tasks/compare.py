"""`task=compare`: statistics and a report from the finished runs in `output_dir`."""

from pathlib import Path

from nodule_pl.console import print_table, say
from nodule_pl.errors import InputError
from nodule_pl.study.comparison import Comparison
from nodule_pl.study.dashboards import log_comparison
from nodule_pl.study.findings import findings
from nodule_pl.study.report.page import FILES, REPORT, T_TESTS, write_report
from nodule_pl.study.report.tables import column_heading, main_table
from nodule_pl.study.results import find_studies
from nodule_pl.tasks.config import Config
from nodule_pl.training.tracking import tracked_run


def run(config: Config) -> None:
    folder, root = config.output_dir, config.data.root
    studies = find_studies(folder)
    if root:
        studies = [s for s in studies if Path(s.runs[0].provenance["cohort"]) == root.resolve()]
    if not studies:
        of_cohort = f" of the cohort {root}" if root else ""
        raise InputError(
            f"{folder} holds no finished run{of_cohort}. Train first, or set output_dir=."
        )
    study, *others = studies
    comparison = Comparison.of(study, config.compare, encoding=config.data.encoding)
    write_report(comparison, folder)

    table = main_table(comparison)
    with tracked_run(
        config.wandb,
        folder / FILES,
        name="comparison",
        group=study.name,
        job_type="compare",
        config={"compare": config.compare.model_dump(exclude={"by"})},
    ) as logger:
        log_comparison(logger.experiment, study.aucs, {"main": table, "tests": comparison.tests})

    print_table(f"{study.name}: mean test AUC ± s.d.", table)
    for scope, classes in comparison.columns.items():
        say(f"{column_heading(scope, classes)}: {', '.join(classes)}.")
    say("\n".join(["", *findings(comparison.tests), *comparison.cautions(), ""]))
    for other in others:
        say(
            f"Left out {len(other.runs)} runs with other data or settings. "
            f"Compare them with output_dir={other.folder}"
        )
    say(f"Report: {folder / REPORT}\nTests: {folder / T_TESTS}")
