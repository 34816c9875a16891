"""`task=label`: label a table of reports, and show the evidence."""

from nodule_pl.cohort.reports import check_reports
from nodule_pl.config.config import Config
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.pages.f1_table import print_f1
from nodule_pl.pages.review import write_review
from nodule_pl.supervision.label_export import export_labels, refuse_to_lose_corrections
from nodule_pl.tables.writing import MAX_SHEET_ROWS, table_writer
from nodule_pl.text.labeller import OTHER_LANGUAGE
from nodule_pl.workflows.cohorts import check_columns
from nodule_pl.workflows.labellers import labeller_for, reviews_for, with_stored_label_set


def run(config: Config) -> None:
    table, output = config.needs("input", "reports.csv"), config.output_file("labels.csv", ".xlsx")
    config = with_stored_label_set(config)
    check_columns(config, "reports")
    count = check_reports(table, config.data)
    if output.suffix.lower() == ".xlsx" and count > MAX_SHEET_ROWS:
        raise InputError(f"{count:,} reports do not fit in a workbook. Name a .csv as the output.")
    reviews = reviews_for(config, table)
    refuse_to_lose_corrections(table, output, config.data, reviews)
    labeller = labeller_for(config)
    lesions = output.with_suffix(".lesions.csv")
    with config.outputs.together(output.parent) as files:
        with (
            table_writer(files.draft(output), output.suffix) as write_labels,
            table_writer(files.draft(lesions)) as write_lesions,
        ):
            summary = export_labels(
                table,
                labeller,
                write_labels,
                write_lesions,
                count=count,
                keep=config.review.reports,
                form=config.data,
                reviews=reviews,
            )
        page = files.path(output).with_suffix(".review.html")
        write_review(files.draft(page), summary, files.path(output).name)

    if agreement := summary.agreement():
        print_f1(
            f"The model against the table's own labels, in {agreement['reports']:,} reports",
            agreement,
        )
        if config.data.root:
            say("That is no test on those reports that it has learned from.")
    if summary.statuses[OTHER_LANGUAGE] > count / 2:
        other = "en" if config.data.language == "ja" else "ja"
        say(f"Most reports are in another language. Try data.language={other}.")
    say(f"{counted(count, 'report')}: {summary.describe()}.")
    say(f"Labels: {files.path(output)}\nEvery lesion: {files.path(lesions)}")
    say(f"Least certain first: {files.path(page)}")
