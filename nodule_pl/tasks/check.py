"""`task=check`: all that is wrong with a cohort, what it holds, and a view of each nodule."""

from nodule_pl.console import counted, print_table, say
from nodule_pl.errors import InputError
from nodule_pl.study.cohort_tables import cohort_tables
from nodule_pl.study.inspection import DOUBTS, Inspection, inspect_cohort, lacks
from nodule_pl.study.report.html import write_page
from nodule_pl.tasks.cohorts import cohort_root, extra_format, open_cohort
from nodule_pl.tasks.config import Config


def run(config: Config) -> None:
    root, form = cohort_root(config)
    name = root.resolve().name
    inspections = {name: inspect_cohort(root, config.cache_dir, form)}
    if extra := config.data.extra_root:
        inspections[f"{name}-extra"] = inspect_cohort(
            extra, config.cache_dir, extra_format(config), all_train=True
        )
    verdicts = [
        f"experiment={experiment} {'needs ' + ' and '.join(lack) if lack else 'can run'}."
        for experiment, lack in lacks([*inspections.values()]).items()
    ]
    for name, inspection in inspections.items():
        _show(config, name, inspection, verdicts)
    say("\n".join(verdicts))
    faults = [line for each in inspections.values() for line in each.problems.lines(all_rows=True)]
    if faults:
        raise InputError(
            "\n".join(["The cohort cannot be used until these are put right.", *faults])
        )
    if extra:
        open_cohort(config)  # Joining them refuses a scan that is both extra and held out.
    say("The cohort has no fault.")


def _show(config: Config, name: str, inspection: Inspection, verdicts: list[str]) -> None:
    tables, counts = cohort_tables(inspection), inspection.nodules["doubt"].value_counts()
    doubts = [
        f"Doubtful, {doubt}: {counted(counts[doubt], 'nodule')}."
        for doubt in DOUBTS
        if doubt in counts
    ]
    page = config.output_dir / f"check-{name}.html"
    write_page(
        page,
        "check.html.jinja",
        name=name,
        tables=tables,
        faults=inspection.problems.lines(all_rows=True) + inspection.warnings,
        verdicts=verdicts + doubts,
        nodules=inspection.doubtful_first()[: config.review.nodules].to_dict("records"),
        total=len(inspection.nodules),
    )
    for title, table in tables.items():
        print_table(f"{name}: {title}", table)
    say("\n".join([*doubts, *inspection.warnings, f"Look at each nodule: {page}"]))
