"""`task=check`: all that is wrong with a cohort, what it holds, and a view of each nodule."""

from nodule_pl.console import counted, print_table, say
from nodule_pl.errors import InputError
from nodule_pl.study.cohort_tables import cohort_tables
from nodule_pl.study.inspection import DOUBTS, inspect_cohort
from nodule_pl.study.report.html import write_page
from nodule_pl.tasks.cohorts import cohort_root
from nodule_pl.tasks.config import Config


def run(config: Config) -> None:
    root, form = cohort_root(config)
    inspection = inspect_cohort(root, config.cache_dir, form)
    tables, faults = cohort_tables(inspection), inspection.problems.lines(all_rows=True)
    verdicts = [
        f"experiment={name} {f'needs {lack}' if lack else 'can run'}."
        for name, lack in inspection.experiments().items()
    ]
    doubts = inspection.nodules["doubt"].value_counts()
    verdicts += [
        f"Doubtful, {doubt}: {counted(doubts[doubt], 'nodule')}."
        for doubt in DOUBTS
        if doubt in doubts
    ]

    name = root.resolve().name
    page = config.output_dir / f"check-{name}.html"
    write_page(
        page,
        "check.html.jinja",
        name=name,
        tables=tables,
        faults=faults + inspection.warnings,
        verdicts=verdicts,
        nodules=inspection.doubtful_first()[: config.review.nodules].to_dict("records"),
        total=len(inspection.nodules),
    )
    for title, table in tables.items():
        print_table(title, table)
    say("\n".join([*verdicts, *inspection.warnings, f"Look at each nodule: {page}"]))
    if faults:
        raise InputError(
            "\n".join(["The cohort cannot be used until these are put right.", *faults])
        )
    say("The cohort has no fault.")
