"""`task=compare`: statistics and a report from the finished runs in `output_dir`."""

from typing import Any

from omegaconf import OmegaConf

from nodule_pl.analysis.comparison import Comparison
from nodule_pl.analysis.findings import findings
from nodule_pl.console import counted, print_table, say
from nodule_pl.errors import InputError
from nodule_pl.pages.page import FILES, REPORT, T_TESTS, write_report
from nodule_pl.pages.tables import column_heading
from nodule_pl.runs.dashboards import log_comparison
from nodule_pl.runs.results import find_studies
from nodule_pl.runs.tracking import tracked_run
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.relevance import STUDY, TABLES, is_among
from nodule_pl.tasks.score_tables import SYNTHETIC_TEXT_NOTE

# The report's tables that go to W&B. Others, such as the subgroups, can hold the user's own values.
LOGGED = ["text_f1", "attributes", "attribute_tests", "main", "baselines"]


def run(config: Config) -> None:
    folder, root = config.output_dir, config.data.root
    wanted = _study_settings(config)
    studies = [study for study in find_studies(folder, cohort=root) if study.was_run_with(wanted)]
    if not studies:
        of_cohort = f" of the cohort {root}" if root else ""
        of_cohort += f" with that {', '.join(wanted)}" if wanted else ""
        raise InputError(
            f"{folder} holds no finished run{of_cohort}. Train first, or set output_dir=."
        )
    chosen = {study.kind: study for study in reversed(studies)}
    images, text, attributes = map(chosen.get, ("image", "text", "attributes"))
    comparison = Comparison.of(images, config.compare, form=config.data) if images else None
    written, files = write_report(comparison, text, attributes, folder)
    tables = {name: written[name] for name in LOGGED if name in written}

    if text:
        print_table(f"{text.name}: test F1", tables["text_f1"])
    if attributes:
        print_table(f"{attributes.name}: the test split", tables["attributes"])
    for study in filter(None, (text, attributes)):
        for note in [SYNTHETIC_TEXT_NOTE] * study.runs[0].metrics["synthetic"] + study.gaps():
            say(note)
    if comparison:
        tables["tests"] = comparison.tests
        print_table(f"{comparison.study.name}: mean test AUC ± s.d.", tables["main"])
        for scope, classes in comparison.columns.items():
            say(f"{column_heading(scope, classes)}: {', '.join(classes)}.")
        if "baselines" in tables:
            # As much as fits 80 columns. The report has the rest.
            shown = tables["baselines"].drop(columns=["network", "95% interval", "Holm p"])
            shown["trees"] = shown["trees"].str.partition(" ")[0]
            shown = shown.rename(columns={"network - trees": "lead"})
            print_table("Simple models from the same labels, and our lead over the trees", shown)
        say("\n".join(["", *findings(comparison.tests), *comparison.cautions(), ""]))
        say(f"Tests: {files[T_TESTS]}")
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
    say(f"Report: {files[REPORT]}")


def _study_settings(config: Config) -> dict[str, Any]:
    """Those of training that were given. They say which of the studies is meant."""
    values = OmegaConf.create(config.model_dump(mode="json"))
    # The cohort is matched by its path, and none of the others changes a study.
    others = [*TABLES, "data.root", "data.dicom_ids", "trainer.accelerator", "trainer.devices"]
    names = [name for name in config.given if is_among(name, STUDY) and not is_among(name, others)]
    return {name: OmegaConf.select(values, name) for name in names}
