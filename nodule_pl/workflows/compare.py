"""Statistics and a report from finished runs."""

from dataclasses import replace
from typing import Any

import pandas as pd
import wandb

from nodule_pl.analysis.arms import side_by_side
from nodule_pl.analysis.comparison import Comparison
from nodule_pl.analysis.findings import findings
from nodule_pl.cohort.mapping import check_names
from nodule_pl.config.config import Config
from nodule_pl.config.task_settings import STUDY, TABLES, is_among
from nodule_pl.console import counted, print_table, say
from nodule_pl.errors import InputError
from nodule_pl.pages.page import FILES, REPORT, T_TESTS, write_report
from nodule_pl.pages.score_tables import SYNTHETIC_TEXT_NOTE, print_to_fit
from nodule_pl.pages.tables import column_heading
from nodule_pl.runs.folds import pooled
from nodule_pl.runs.results import find_studies, setting_in
from nodule_pl.runs.shared_truth import on_shared_truth
from nodule_pl.runs.unscored import without_unscored
from nodule_pl.runs.wandb_run import wandb_run

# The report's tables that go to W&B. Others, such as the subgroups, can hold the user's own values.
LOGGED = ["text_f1", "attributes", "attribute_tests", "main", "main_intervals", "baselines"]


def compare(config: Config) -> dict[str, pd.DataFrame]:
    """Write the report, and return its tables."""
    check_names(config.data, also=config.compare.by)
    folder, root = config.output_dir, config.data.root
    wanted = _study_settings(config)
    studies = [study for study in find_studies(folder, cohort=root) if study.was_run_with(wanted)]
    if not studies:
        of_cohort = f" of the cohort {root}" if root else ""
        of_cohort += f" with that {', '.join(wanted)}" if wanted else ""
        raise InputError(
            f"{folder} holds no finished run{of_cohort}. Train first, or set output_dir=."
        )
    studies, unscored = without_unscored(studies)
    if not studies:
        raise InputError("\n".join([f"{folder} holds no run that can be compared.", *unscored]))
    chosen = {study.kind: study for study in reversed(studies)}
    images, text, attributes = map(chosen.get, ("image", "text", "attributes"))
    comparison, used = None, [study for study in (text, attributes) if study]
    if images:
        images, cautions = side_by_side(images, studies, config.compare.across)
        used.append(images)
        images, on_truth = on_shared_truth(images)
        images, on_folds = pooled(images)
        comparison = Comparison.of(images, config.compare, form=config.data)
        comparison = replace(comparison, further_cautions=(*cautions, *on_truth, *on_folds))
    written, files = write_report(comparison, text, attributes, folder)
    tables = {name: written[name] for name in LOGGED if name in written}

    if text:
        print_table(f"{text.name}: test F1", tables["text_f1"])
    if attributes:
        print_table(f"{attributes.name}: the test split", tables["attributes"])
    for study in filter(None, (text, attributes)):
        if study.runs[0].metrics["synthetic"]:
            say(SYNTHETIC_TEXT_NOTE)
        for gap in study.gaps():
            say(gap)
    if comparison:
        tables["tests"] = comparison.tests
        print_to_fit(f"{comparison.study.name}: mean test AUC ± s.d.", tables["main_intervals"])
        for scope, classes in comparison.columns.items():
            say(f"{column_heading(scope, classes)}: {', '.join(classes)}.")
        if "folds" in written:
            print_to_fit("Those pool the folds. Mean AUC (95% CI) of each fold", written["folds"])
        if "baselines" in tables:
            # As much as fits 80 columns. The report has the rest.
            shown = tables["baselines"].drop(columns=["network", "95% interval", "Holm p"])
            shown["trees"] = shown["trees"].str.partition(" ")[0]
            shown = shown.rename(columns={"network - trees": "lead"})
            print_table("Simple models from the same labels, and our lead over the trees", shown)
        say("\n".join(["", *findings(comparison.tests), *comparison.cautions(), ""]))
        say(f"Tests: {files[T_TESTS]}")
    _log(config, (images or studies[0]).name, images.aucs if images else {}, tables)
    shown = {run.path for study in used for run in study.runs}
    for other in studies:
        if left_out := [run for run in other.runs if run.path not in shown]:
            say(
                f"Left out {counted(len(left_out), 'run')} with other data or settings. "
                f"Compare them with output_dir={other.folder}"
            )
    say("\n".join([*unscored, f"Report: {files[REPORT]}"]))
    return written | tables


def _log(
    config: Config, group: str, aucs: dict[str, pd.DataFrame], tables: dict[str, pd.DataFrame]
) -> None:
    means = {
        f"compare/{method}/auc/{name}": auc
        for method, seeds in aucs.items()
        for name, auc in seeds.mean().items()
    }
    tracking, folder = config.tracking, config.output_dir / FILES
    logged = {"compare": config.compare.model_dump(exclude={"by"})}
    described: dict[str, Any] = {"group": group, "job_type": "compare", "config": logged}
    if tracking.logger:  # Only another logger needs Lightning, which takes seconds to import.
        from nodule_pl.runs.tracking import log_summary, tracked_run

        with tracked_run(tracking, folder, **described) as logger:
            log_summary(logger, means)
        return
    with wandb_run(tracking, folder, name="comparison", **described) as run:
        run.log({f"compare/{name}": wandb.Table(dataframe=table) for name, table in tables.items()})
        run.summary.update(means)


def _study_settings(config: Config) -> dict[str, Any]:
    """Those of training that were given. They say which of the studies is meant."""
    values = config.model_dump(mode="json") | config.study_settings().model_dump(mode="json")
    # The cohort is matched by its path, and none of the others changes a study.
    others = [*TABLES, "data.root", "data.dicom_ids", "trainer.accelerator", "trainer.devices"]
    names = [name for name in config.given if is_among(name, STUDY) and not is_among(name, others)]
    return {name: setting_in(values, name) for name in names}
