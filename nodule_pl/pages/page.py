"""Writing `report.html`, and its tables and figures as files."""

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
from nodule_pl.pages.calibration_section import calibration_curves, calibration_table, calls_table
from nodule_pl.pages.examples import examples
from nodule_pl.pages.flow_section import flow_diagram, flow_table
from nodule_pl.pages.html import write_page
from nodule_pl.pages.methods import methods_text
from nodule_pl.pages.style import paper_style, save_figure
from nodule_pl.pages.tables import (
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


def write_report(
    comparison: Comparison | None,
    text_study: Study | None,
    attribute_study: Study | None,
    output_dir: Path,
) -> tuple[dict[str, pd.DataFrame], dict[str, Path]]:
    """The page has a part for each kind of run that it is given.

    Returns its tables, and where each file went by its usual name.
    """
    with draft_beside(output_dir / REPORT) as draft:
        tables = _write_files(comparison, text_study, attribute_study, draft)
        return tables, publish(draft, output_dir, Outputs("compare"))


def write_evaluation(comparison: Comparison, folder: Path) -> dict[str, pd.DataFrame]:
    """The page of one model on another cohort. Returns its tables."""
    with paper_style():
        tables, drawn, image = _test_results(comparison)
        tables["class_intervals"] = tables["class_intervals"].set_axis(
            ["class", "present / absent", "AUC (95% CI)"], axis="columns"
        )
        for name in ("calls", "calibration"):
            tables[name] = tables[name].drop(columns="method")
        for figure in drawn.values():
            figure.legends.clear()
        pictures = _save(tables, drawn, folder)
    _save_numbers_and_words(comparison, folder)
    write_page(
        folder / REPORT, "evaluation.html.jinja", image=image, tables=tables, pictures=pictures
    )
    return tables


def publish(draft: Path, folder: Path, outputs: Outputs) -> dict[str, Path]:
    """Move a finished report into `folder`. Returns where each file went, by its usual name."""
    names = sorted(file.relative_to(draft) for file in draft.rglob("*") if file.is_file())
    written = {str(name): outputs.publish(draft / name, folder / name) for name in names}
    # What an earlier report left must not pass for part of this one.
    outputs.remove({*folder.glob("*"), *folder.glob(f"{FILES}/*")} - {*written.values()})
    return written


def _write_files(
    comparison: Comparison | None,
    text_study: Study | None,
    attribute_study: Study | None,
    output_dir: Path,
) -> dict[str, pd.DataFrame]:
    tables: dict[str, pd.DataFrame] = {}
    drawn: dict[str, Figure] = {}
    image: dict[str, object] = {}
    with paper_style():
        if comparison:
            tables, drawn, image = _test_results(comparison)
            tables |= report_tables(comparison) | baseline_tables(comparison)
            drawn |= _charts(comparison, tables)
            image |= _image_part(comparison)
        if text_study:
            tables["text_f1"] = f1_table(text_study)
            drawn |= text_charts(text_study)
        if attribute_study:
            tables |= attribute_tables(attribute_study)
        pictures = _save(tables, drawn, output_dir)
    if comparison:
        _save_numbers_and_words(comparison, output_dir)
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


def _test_results(
    comparison: Comparison,
) -> tuple[dict[str, pd.DataFrame], dict[str, Figure], dict[str, object]]:
    """What every report of image models has: tables, figures, and values for the page."""
    study, cautions = comparison.study, comparison.cautions()
    steps = flow(study.runs[0], comparison.cohort_rows)
    tables = {
        "flow": flow_table(steps),
        "characteristics": characteristics(used_rows(comparison.cohort_rows)),
        "class_intervals": class_intervals(comparison, study),
        "calls": calls_table(study),
        "calibration": calibration_table(study),
        "subgroups": subgroup_table(comparison),
    }
    charts = [figures.roc_curves, calibration_curves, figures.subgroups]
    drawn = {"flow": flow_diagram(steps)} | {chart.__name__: chart(comparison) for chart in charts}
    try:
        drawn |= _examples(comparison)
    except InputError as error:
        cautions.append(f"No example nodules are shown, because {error}")
    values = {
        "study": study,
        "test_nodules": study.runs[0].test_nodules,
        "cautions": cautions,
        "methods": methods_text(comparison),
        "unrecorded": unrecorded(comparison.cohort_rows),
        "min_per_value": MIN_PER_VALUE,
    }
    return tables, drawn, values


def _save(
    tables: dict[str, pd.DataFrame], drawn: dict[str, Figure], folder: Path
) -> dict[str, str]:
    """Returns the figures as a page shows them."""
    for name, table in tables.items():
        save_table(table, folder / FILES / f"table_{name}")
    return {
        name: save_figure(figure, folder / FILES / f"figure_{name}")
        for name, figure in track(drawn.items(), "Drawing figures", len(drawn))
    }


def _save_numbers_and_words(comparison: Comparison, folder: Path) -> None:
    write_table(folder / ESTIMATES, estimate_table(comparison.study, comparison.columns))
    write_text(folder / FILES / METHODS, "\n\n".join(methods_text(comparison)) + "\n")


def _image_part(comparison: Comparison) -> dict[str, object]:
    study = comparison.study
    return {
        "settings": comparison.settings,
        "columns": {column_heading(*column): column[1] for column in comparison.columns.items()},
        "notes": {method: runs[0].metrics["notes"] for method, runs in study.by_method.items()},
        "findings": findings(comparison.tests),
    }


def _charts(comparison: Comparison, tables: dict[str, pd.DataFrame]) -> dict[str, Figure]:
    charts = [figures.class_bars, figures.learning_curves]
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
