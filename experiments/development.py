"""Training and scoring on a cohort's development labels. Its test nodules are never read.

The development labels are those of `val` and of the `train` nodules that have image classes. No
run here has a `val`, so each keeps its last epoch and nothing is chosen on what is scored.
"""

from dataclasses import replace

import pandas as pd

from experiments.common import config_for
from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.cohort.splits import in_stable_order
from nodule_pl.console import console
from nodule_pl.pages.tables import mean_and_sd
from nodule_pl.training.hardware import prepare_process
from nodule_pl.workflows.cohorts import open_cohort
from nodule_pl.workflows.jobs import job_for
from nodule_pl.workflows.train import run_job

FOLDS = 3
# On generated reports the rules give the default labeller's labels, with no training.
DEFAULTS = ["text_model=rules", "wandb.mode=disabled", "output_dir=outputs/development"]


class Development:
    def __init__(self, overrides):
        self.overrides = [*DEFAULTS, *overrides]
        config = config_for(*self.overrides)
        console.quiet = False
        prepare_process(config.threads)
        self.whole = open_cohort(config)

    def cohort(self, fold=None):
        """The development nodules, or one fold of their patients, become the test split."""
        nodules = self.whole.nodules.query("split != 'test'")
        patients = in_stable_order(
            nodules.loc[has_image_labels(nodules, self.whole.label_set), "patient_id"]
        )
        held_out = nodules["patient_id"].isin(patients if fold is None else patients[fold::FOLDS])
        split = held_out.map({True: "test", False: "train"})
        reports = self.whole.trainable_reports()
        return replace(self.whole, rows=nodules.assign(split=split), reports=reports)

    def job(self, *settings, fold=None):
        return job_for(config_for(*self.overrides, *settings), self.cohort(fold))

    def run(self, *settings, fold=None):
        job = self.job(*settings, fold=fold)
        return run_job(job)


def auc_row(name, aucs):
    """`aucs` has a row of class AUCs for each seed or fold."""
    aucs = pd.DataFrame(aucs, dtype=float).dropna(axis="columns")
    means = aucs.mean(axis=1)
    return {
        "": name,
        "mean": mean_and_sd(means.mean(), means.std()),
        **aucs.mean().map("{:.3f}".format),
    }


def print_rows(rows):
    """As a Markdown table."""
    for cells in [rows[0], ["---"] * len(rows[0]), *(row.values() for row in rows)]:
        print(f"| {' | '.join(cells)} |")
