"""Writing `report.html`, and its tables and figures as files."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from nodule_pl.analysis.comparison import Comparison
from nodule_pl.analysis.findings import findings
from nodule_pl.analysis.subgroups import MIN_PER_VALUE
from nodule_pl.console import track
from nodule_pl.errors import InputError
from nodule_pl.outputs import Outputs
from nodule_pl.pages import figures
from nodule_pl.pages.attribute_section import attribute_tables
from nodule_pl.pages.baseline_section import against_trees, baseline_tables
from nodule_pl.pages.calibration_section import calibration_table
from nodule_pl.pages.examples import examples
from nodule_pl.pages.html import write_page
from nodule_pl.pages.style import paper_style, save_figure
from nodule_pl.pages.tables import column_heading, report_tables, save_table
from nodule_pl.pages.text_section import f1_table, text_charts
from nodule_pl.runs.results import Study
from nodule_pl.storage import draft_beside
from nodule_pl.tables.writing import write_table

REPORT, T_TESTS, FILES = "report.html", "t_tests.csv", "report_files"
BASELINE_TESTS = "baseline_tests.csv"
EXAMPLE_METHODS = ["proposed", "combined"]


def write_report(
    comparison: Comparison | None,
    text_study: Study | None,
    attribute_study: Study | None,
    output_dir: Path,
) -> tuple[dict[str, pd.DataFrame], dict[str, Path]]:
    """The page has a part for each kind of run that it is given.

    Returns its tables, and where each file went by its usual name.
    """
    outputs = Outputs("compare")
    with draft_beside(output_dir / REPORT) as draft:
        tables = _write_files(comparison, text_study, attribute_study, draft)
        names = sorted(file.relative_to(draft) for file in draft.rglob("*") if file.is_file())
        written = {str(name): outputs.publish(draft / name, output_dir / name) for name in names}
    # What an earlier study left must not pass for part of this one.
    outputs.remove({*output_dir.glob("*"), *output_dir.glob(f"{FILES}/*")} - {*written.values()})
    return tables, written


def _write_files(
    comparison: Comparison | None,
    text_study: Study | None,
    attribute_study: Study | None,
    output_dir: Path,
) -> dict[str, pd.DataFrame]:
    tables: dict[str, pd.DataFrame] = {}
    drawn: dict[str, Figure] = {}
    image = None
    with paper_style():
        if comparison:
            tables |= report_tables(comparison) | baseline_tables(comparison)
            tables["calibration"] = calibration_table(comparison.study)
            drawn |= _charts(comparison, tables)
            cautions = comparison.cautions()
            try:
                drawn |= _examples(comparison)
            except InputError as error:
                cautions.append(f"No example nodules are shown, because {error}")
            image = _image_part(comparison) | {"cautions": cautions}
        if text_study:
            tables["text_f1"] = f1_table(text_study)
            drawn |= text_charts(text_study)
        if attribute_study:
            tables |= attribute_tables(attribute_study)
        files = output_dir / FILES
        pictures = {
            name: save_figure(figure, files / f"figure_{name}")
            for name, figure in track(drawn.items(), "Drawing figures", len(drawn))
        }
    for name, table in tables.items():
        save_table(table, files / f"table_{name}")
    if comparison:
        write_table(output_dir / T_TESTS, comparison.tests)
        write_table(output_dir / BASELINE_TESTS, comparison.baseline_tests)
    write_page(
        output_dir / REPORT,
        "report.html.jinja",
        image=image,
        text_study=text_study,
        attribute_study=attribute_study,
        tables=tables,
        pictures=pictures,
    )
    return tables


def _image_part(comparison: Comparison) -> dict[str, object]:
    study = comparison.study
    return {
        "study": study,
        "settings": comparison.settings,
        "test_nodules": study.runs[0].test_nodules,
        "columns": {column_heading(*column): column[1] for column in comparison.columns.items()},
        "notes": {method: runs[0].metrics["notes"] for method, runs in study.by_method.items()},
        "findings": findings(comparison.tests),
        "min_per_value": MIN_PER_VALUE,
    }


def _charts(comparison: Comparison, tables: dict[str, pd.DataFrame]) -> dict[str, Figure]:
    charts = [figures.class_bars, figures.roc_curves, figures.learning_curves, figures.subgroups]
    if len(comparison.tests):
        charts.append(figures.differences)
    if "baselines" in tables:
        charts.append(against_trees)
    if "label_efficiency" in tables:
        charts.append(figures.label_efficiency)
    return {chart.__name__: chart(comparison) for chart in charts}


def _examples(comparison: Comparison) -> dict[str, Figure]:
    study, count = comparison.study, comparison.settings.examples
    methods = [name for name in EXAMPLE_METHODS if name in study.by_method]
    return {
        f"examples_{method}": examples(study.by_method[method], list(study.aucs[method]), count)
        for method in methods or [*study.by_method][:1]
        if count
    }
