"""`task=evaluate`: test trained models on patients that they have not learned from."""

from nodule_pl.config.config import Config
from nodule_pl.console import counted, say
from nodule_pl.pages.score_tables import print_aucs, print_notes
from nodule_pl.workflows.evaluate import evaluate

SYNTHETIC_COHORT_NOTE = "The cohort is synthetic. These figures say nothing about patients."


def run(config: Config) -> None:
    found = evaluate(config, config.model_files("model.pt"))
    metrics = found.metrics
    nodules = counted(metrics["scored_nodules"], "nodule")
    patients = counted(metrics["scored_patients"], "patient")
    print_aucs(f"{metrics['cohort']}: AUC on {nodules} of {patients}", metrics)
    say("\n".join([*metrics["checked"], *metrics["not_checked"]]))
    print_notes(metrics, SYNTHETIC_COHORT_NOTE)
    say(f"Scores, tables and figures: {found.path}\nReport: {found.report}")
