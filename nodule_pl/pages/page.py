"""Writing `report.html`, and its tables and figures as files."""

from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from nodule_pl.analysis.cohort_tables import characteristics, unrecorded
from nodule_pl.analysis.comparison import Comparison
from nodule_pl.analysis.estimates import estimate_table
from nodule_pl.analysis.findings import findings
from nodule_pl.analysis.flow import flow, used_rows
from nodule_pl.analysis.subgroups import MIN_PER_VALUE
from nodule_pl.console import track
from nodule_pl.errors import InputError
from nodule_pl.outputs import Outputs
from nodule_pl.pages import figures
from nodule_pl.pages.attribute_section import attribute_tables
from nodule_pl.pages.baseline_section import against_trees, baseline_tables
from nodule_pl.pages.examples import examples
from nodule_pl.pages.flow_section import flow_diagram, flow_table
from nodule_pl.pages.html import write_page
from nodule_pl.pages.methods import methods_text
from nodule_pl.pages.style import paper_style, save_figure
from nodule_pl.pages.tables import (
    calibration_table,
    calls_table,
    class_intervals,
    column_heading,
    report_tables,
    save_table,
    subgroup_table,
)
from nodule_pl.pages.text_section import f1_table, text_charts
from nodule_pl.runs.results import Study
from nodule_pl.storage import draft_beside, write_text
from nodule_pl.tables.writing import write_table

REPORT, T_TESTS, FILES = "report.html", "t_tests.csv", "report_files"
BASELINE_TESTS, ESTIMATES, METHODS = "baseline_tests.csv", "estimates.csv", "methods.txt"
EXAMPLE_METHODS = ["proposed", "combined"]


@dataclass
class Page:
    """Tables and figures by name. `image` holds the template's other values for image models."""

    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    figures: dict[str, Figure] = field(default_factory=dict)
    image: dict[str, object] = field(default_factory=dict)

    def write(self, folder: Path, template: str, **values: object) -> None:
        for name, table in self.tables.items():
            save_table(table, folder / FILES / f"table_{name}")
        pictures = {
            name: save_figure(figure, folder / FILES / f"figure_{name}")
            for name, figure in track(self.figures.items(), "Drawing figures", len(self.figures))
        }
        values |= {"image": self.image, "tables": self.tables, "pictures": pictures}
        write_page(folder / REPORT, template, **values)


def write_report(
    comparison: Comparison | None,
    text_study: Study | None,
    attribute_study: Study | None,
    output_dir: Path,
) -> tuple[dict[str, pd.DataFrame], dict[str, Path]]:
    """The page has a part for each kind of run that it is given.

    Returns its tables, and where each file went by its usual name.
    """
    with draft_beside(output_dir / REPORT) as draft, paper_style():
        page = _compared_methods(comparison, draft) if comparison else Page()
        if text_study:
            page.tables["text_f1"] = f1_table(text_study)
            page.figures |= text_charts(text_study)
        if attribute_study:
            page.tables |= attribute_tables(attribute_study)
        studies = {"text_study": text_study, "attribute_study": attribute_study}
        page.write(draft, "report.html.jinja", **studies)
        return page.tables, publish(draft, output_dir, Outputs("compare"))


def write_evaluation(comparison: Comparison, folder: Path) -> dict[str, pd.DataFrame]:
    """The page of one model on another cohort. Returns its tables."""
    with paper_style():
        page = _test_results(comparison, folder)
        page.tables["class_intervals"].columns = ["class", "present / absent", "AUC (95% CI)"]
        for name in ("calls", "calibration"):
            del page.tables[name]["method"]
        for figure in page.figures.values():
            figure.legends.clear()
        page.write(folder, "evaluation.html.jinja")
    return page.tables


def publish(draft: Path, folder: Path, outputs: Outputs) -> dict[str, Path]:
    """Move a finished report into `folder`. Returns where each file went, by its usual name."""
    names = sorted(file.relative_to(draft) for file in draft.rglob("*") if file.is_file())
    with outputs.together(folder) as files:
        for name in names:
            (draft / name).replace(files.draft(folder / name))
        # What an earlier report left must not pass for part of this one.
        files.remove([*folder.glob("*"), *folder.glob(f"{FILES}/*")])
    return {str(name): files.path(folder / name) for name in names}


def _test_results(comparison: Comparison, folder: Path) -> Page:
    """What every report of image models has. Its estimates and methods go to `folder` as files."""
    study, cautions, methods = comparison.study, comparison.cautions(), methods_text(comparison)
    write_table(folder / ESTIMATES, estimate_table(study, comparison.columns))
    write_text(folder / FILES / METHODS, "\n\n".join(methods) + "\n")
    steps = flow(study.runs[0], comparison.cohort_rows)
    tables = {
        "flow": flow_table(steps),
        "characteristics": characteristics(used_rows(comparison.cohort_rows)),
        "class_intervals": class_intervals(comparison, study),
        "calls": calls_table(study),
        "calibration": calibration_table(study),
        "subgroups": subgroup_table(comparison),
    }
    charts = [figures.roc_curves, figures.calibration_curves, figures.subgroups]
    drawn = {"flow": flow_diagram(steps)} | {chart.__name__: chart(comparison) for chart in charts}
    try:
        drawn |= _examples(comparison)
    except InputError as error:
        cautions.append(f"No example nodules are shown, because {error}")
    values = {
        "study": study,
        "test_nodules": study.runs[0].test_nodules,
        "cautions": cautions,
        "methods": methods,
        "unrecorded": unrecorded(comparison.cohort_rows),
        "min_per_value": MIN_PER_VALUE,
    }
    return Page(tables, drawn, values)


def _compared_methods(comparison: Comparison, folder: Path) -> Page:
    """The test results, and what sets the methods side by side. Their tests go to `folder`."""
    page, by_method = _test_results(comparison, folder), comparison.study.by_method
    write_table(folder / T_TESTS, comparison.tests)
    write_table(folder / BASELINE_TESTS, comparison.baseline_tests)
    page.tables |= report_tables(comparison) | baseline_tables(comparison)
    page.figures["class_bars"] = figures.class_bars(comparison)
    page.figures["learning_curves"] = figures.learning_curves(by_method)
    if len(comparison.tests):
        page.figures["differences"] = figures.differences(comparison)
    if "baselines" in page.tables:
        page.figures["against_trees"] = against_trees(comparison)
    if "label_efficiency" in page.tables:
        page.figures["label_efficiency"] = figures.label_efficiency(comparison)
    page.image |= {
        "settings": comparison.settings,
        "columns": {column_heading(*column): column[1] for column in comparison.columns.items()},
        "notes": {method: runs[0].metrics["notes"] for method, runs in by_method.items()},
        "findings": findings(comparison.tests),
    }
    return page


def _examples(comparison: Comparison) -> dict[str, Figure]:
    study, count = comparison.study, comparison.settings.examples
    methods = [name for name in EXAMPLE_METHODS if name in study.by_method]
    return {
        f"examples_{method}": examples(study.by_method[method], list(study.aucs[method]), count)
        for method in methods or [*study.by_method][:1]
        if count
    }
