"""`task=train`: one run of one experiment."""

from nodule_pl.config.config import Config
from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.pages.score_tables import SYNTHETIC_NOTE, print_aucs, print_notes
from nodule_pl.workflows.train import train


def run(config: Config) -> float | None:
    """Returns the objective of a search: the mean AUC on `val` at the epoch that was kept."""
    finished = train(config)
    metrics, name = finished.metrics, f"{finished.method}, seed {finished.seed}"
    if finished.fold is not None:
        name += f", fold {finished.fold}"
    if config.searching:
        if finished.val_mean_auc is None:
            raise InputError("A search needs val nodules with positive and negative labels.")
        say(f"{name}: mean AUC on val {finished.val_mean_auc:.3f}")
    else:
        data = "synthetic test nodules" if metrics["synthetic"] else "test nodules"
        print_aucs(f"{name}: AUC on the {data}", metrics)
    print_notes(metrics, SYNTHETIC_NOTE)
    say(f"Run folder: {finished.path}")
    return finished.val_mean_auc
