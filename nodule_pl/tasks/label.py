"""`task=label`: label a table of reports, and show the evidence."""

from nodule_pl.cohort.reports import check_reports
from nodule_pl.console import counted, say
from nodule_pl.study.label_export import export_labels, refuse_to_lose_corrections
from nodule_pl.study.report.review import write_review
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.labellers import labeller_for
from nodule_pl.tasks.score_tables import print_f1
from nodule_pl.training.hardware import prepare_process


def run(config: Config) -> None:
    table, output = config.needs("input", "reports.csv"), config.output_file("labels.csv")
    count = check_reports(table, config.data)
    refuse_to_lose_corrections(table, output, config.data)
    prepare_process(config.threads)
    label = labeller_for(config)
    summary = export_labels(
        table, output, label, count=count, keep=config.review.reports, form=config.data
    )
    page = output.with_suffix(".review.html")
    write_review(page, summary, output.name)

    if agreement := summary.agreement():
        print_f1(
            f"The model against the table's own labels, in {agreement['reports']:,} reports",
            agreement,
        )
    say(f"{counted(count, 'report')}: {summary.describe()}.")
    say(f"Labels: {output}\nLeast certain first: {page}")
