"""`task=check`: all that is wrong with a cohort, what it holds, and a view of each nodule."""

from functools import partial

from nodule_pl.analysis.cohort_tables import cohort_tables
from nodule_pl.config.config import Config
from nodule_pl.console import counted, print_table, say
from nodule_pl.errors import InputError
from nodule_pl.pages.html import write_page
from nodule_pl.supervision.readiness import verdicts
from nodule_pl.workflows.check import DOUBTS, Inspection, inspect_cohort
from nodule_pl.workflows.cohorts import check_columns, cohort_root, extra_format, load_named_cohort
from nodule_pl.workflows.jobs import job_for, with_starting_model
from nodule_pl.workflows.train import check_job


def run(config: Config) -> None:
    config = with_starting_model(config)
    check_columns(config)
    root, form = cohort_root(config)
    name = root.resolve().name
    inspect = partial(inspect_cohort, cache_dir=config.cache_dir, pictured=config.review.nodules)
    inspections = {name: inspect(root, form=form)}
    if extra := config.data.extra_root:
        inspections[f"{name}-extra"] = inspect(extra, form=extra_format(config), all_train=True)
    faults = [
        line
        for inspection in inspections.values()
        for line in inspection.problems.lines(all_rows=True)
    ]
    sentences, left_out = [], 0
    if not faults:
        try:
            job = job_for(config, load_named_cohort(config))
            check_job(job)
            sentences, left_out = verdicts(job), len(job.cohort.left_out)
        except InputError as error:  # Such as an extra cohort with patients who are held out.
            faults = sentences = [str(error)]
    for name, inspection in inspections.items():
        _show(config, name, inspection, sentences)
    if faults:
        raise InputError(
            "\n".join(["The cohort cannot be used until these are put right.", *faults])
        )
    say("\n".join(sentences))
    if left_out:
        say(f"The cohort can be used, but runs will leave out {counted(left_out, 'row')} above.")
    else:
        say("The cohort has no fault.")


def _show(config: Config, name: str, inspection: Inspection, sentences: list[str]) -> None:
    tables = cohort_tables(inspection.nodules, inspection.reports, inspection.label_set)
    counts = inspection.nodules["doubt"].value_counts()
    doubts = [
        f"Doubtful, {doubt}: {counted(counts[doubt], 'nodule')}."
        for doubt in DOUBTS
        if doubt in counts
    ]
    cautions = inspection.left_out() + inspection.repeated_reports()
    with config.outputs.writing(config.output_dir / f"check-{name}.html") as page:
        write_page(
            page.draft,
            "check.html.jinja",
            name=name,
            tables=tables,
            faults=inspection.problems.lines(all_rows=True) + cautions,
            verdicts=sentences + doubts,
            nodules=inspection.doubtful_first().to_dict("records"),
            total=len(inspection.nodules),
        )
    for title, table in tables.items():
        print_table(f"{name}: {title}", table)
    say("\n".join([*doubts, *cautions, f"Look at each nodule: {page.path}"]))
