"""Writing `report.html`, and its tables and figures as files."""

from pathlib import Path

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure

from nodule_pl.cohort.tables import write_table
from nodule_pl.console import track
from nodule_pl.errors import InputError
from nodule_pl.storage import FORMAT_VERSION, write_text
from nodule_pl.study.comparison import Comparison
from nodule_pl.study.findings import findings
from nodule_pl.study.report import figures
from nodule_pl.study.report.examples import examples
from nodule_pl.study.report.style import font_for, paper_style, save_figure
from nodule_pl.study.report.tables import column_heading, report_tables, save_table
from nodule_pl.study.subgroups import MIN_PER_VALUE

REPORT, T_TESTS, FILES = "report.html", "t_tests.csv", "report_files"
EXAMPLE_METHODS = ["proposed", "combined"]


def write_report(comparison: Comparison, output_dir: Path) -> None:
    tables, cautions = report_tables(comparison), comparison.cautions()
    # What an earlier study left must not pass for part of this one.
    for stale in [*(output_dir / FILES).glob("table_*"), *(output_dir / FILES).glob("figure_*")]:
        stale.unlink()
    with paper_style():
        drawn = _charts(comparison, tables)
        try:
            drawn |= _examples(comparison)
        except InputError as error:
            cautions.append(f"No example nodules are shown, because {error}")
        pictures = {
            name: save_figure(figure, output_dir / FILES / f"figure_{name}")
            for name, figure in track(drawn.items(), "Drawing figures", len(drawn))
        }
    for name, table in tables.items():
        save_table(table, output_dir / FILES / f"table_{name}")
    write_table(output_dir / T_TESTS, comparison.tests)

    study = comparison.study
    templates = Environment(
        loader=PackageLoader(__package__, ""), autoescape=True, undefined=StrictUndefined
    )
    page = templates.get_template("report.html.jinja").render(
        format_version=FORMAT_VERSION,
        study=study,
        settings=comparison.settings,
        test_nodules=study.runs[0].test_nodules,
        columns={column_heading(*column): column[1] for column in comparison.columns.items()},
        notes={method: runs[0].metrics["notes"] for method, runs in study.by_method.items()},
        cautions=cautions,
        findings=findings(comparison.tests),
        tables=tables,
        pictures=pictures,
        min_per_value=MIN_PER_VALUE,
    )
    japanese = "".join(character for character in set(page) if character >= "\u2e80")
    write_text(output_dir / REPORT, page.replace("JAPANESE_FONT", font_for(japanese), 1))


def _charts(comparison: Comparison, tables: dict[str, pd.DataFrame]) -> dict[str, Figure]:
    charts = [figures.class_bars, figures.roc_curves, figures.learning_curves, figures.subgroups]
    if len(comparison.tests):
        charts.append(figures.differences)
    if "label_efficiency" in tables:
        charts.append(figures.label_efficiency)
    return {chart.__name__: chart(comparison) for chart in charts}


def _examples(comparison: Comparison) -> dict[str, Figure]:
    study, count = comparison.study, comparison.settings.examples
    methods = [name for name in EXAMPLE_METHODS if name in study.by_method] or [*study.by_method][
        :1
    ]
    return {
        f"examples_{method}": examples(study.by_method[method], list(study.aucs[method]), count)
        for method in methods
        if count
    }
