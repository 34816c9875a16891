"""`task=compare`: statistics and a report from the finished runs in `output_dir`."""

import pandas as pd

from nodule_pl.console import counted, print_table, say
from nodule_pl.errors import InputError
from nodule_pl.study.comparison import Comparison
from nodule_pl.study.dashboards import log_comparison
from nodule_pl.study.findings import findings
from nodule_pl.study.report.attribute_section import attribute_tables
from nodule_pl.study.report.baseline_section import baseline_tables
from nodule_pl.study.report.page import FILES, REPORT, T_TESTS, write_report
from nodule_pl.study.report.tables import column_heading, main_table
from nodule_pl.study.report.text_section import f1_table
from nodule_pl.study.results import find_studies
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.score_tables import SYNTHETIC_TEXT_NOTE
from nodule_pl.training.tracking import tracked_run


def run(config: Config) -> None:
    folder, root = config.output_dir, config.data.root
    studies = find_studies(folder, cohort=root)
    if not studies:
        of_cohort = f" of the cohort {root}" if root else ""
        raise InputError(
            f"{folder} holds no finished run{of_cohort}. Train first, or set output_dir=."
        )
    chosen = {study.kind: study for study in reversed(studies)}
    images, text, attributes = map(chosen.get, ("image", "text", "attributes"))
    comparison = Comparison.of(images, config.compare, form=config.data) if images else None
    write_report(comparison, text, attributes, folder)

    tables: dict[str, pd.DataFrame] = {}
    if text:
        tables["text_f1"] = f1_table(text)
        print_table(f"{text.name}: test F1", tables["text_f1"])
    if attributes:
        tables |= attribute_tables(attributes)
        print_table(f"{attributes.name}: the test split", tables["attributes"])
    for study in filter(None, (text, attributes)):
        for note in [SYNTHETIC_TEXT_NOTE] * study.runs[0].metrics["synthetic"] + study.gaps():
            say(note)
    if comparison:
        tables |= {"main": main_table(comparison), "tests": comparison.tests}
        print_table(f"{comparison.study.name}: mean test AUC ± s.d.", tables["main"])
        for scope, classes in comparison.columns.items():
            say(f"{column_heading(scope, classes)}: {', '.join(classes)}.")
        if (baselines := baseline_tables(comparison).get("baselines")) is not None:
            tables["baselines"] = baselines
            # As much as fits 80 columns. The report has the rest.
            shown = baselines.drop(columns=["network", "95% interval", "Holm p"])
            shown["trees"] = shown["trees"].str.partition(" ")[0]
            shown = shown.rename(columns={"network - trees": "lead"})
            print_table("Simple models from the same labels, and our lead over the trees", shown)
        say("\n".join(["", *findings(comparison.tests), *comparison.cautions(), ""]))
        say(f"Tests: {folder / T_TESTS}")
    with tracked_run(
        config.wandb,
        folder / FILES,
        name="comparison",
        group=(images or studies[0]).name,
        job_type="compare",
        config={"compare": config.compare.model_dump(exclude={"by"})},
    ) as logger:
        log_comparison(logger.experiment, images.aucs if images else {}, tables)
    for other in studies:
        if other is not chosen[other.kind]:
            say(
                f"Left out {counted(len(other.runs), 'run')} with other data or settings. "
                f"Compare them with output_dir={other.folder}"
            )
    say(f"Report: {folder / REPORT}")
