"""What each part of `recipe=compact` adds, on the development labels.

python -m experiments.ablations data.root=COHORT threads=1
"""

import sys

import pandas as pd

from experiments.additions import outline_encoding, outline_shape, run_with
from experiments.development import FOLDS, Development, auc_row, print_rows
from experiments.pretraining import on_phantoms, run_after, self_supervised
from nodule_pl.training.metrics import auc_summary

SEEDS = range(3)
NO_STATISTICS = [f"image.network.{kind}_statistics=false" for kind in ("outline", "intensity")]
ABLATIONS = {
    "no outline statistics": NO_STATISTICS[:1],
    "no intensity statistics": NO_STATISTICS[1:],
    "no shell statistics": ["image.network.shell_statistics=false"],
    "no calcium line": ["image.network.calcium_line=false"],
    "independent opacities": ["image.network.ordered_opacity=false"],
    "independent outlines": ["image.network.shared_outline=0"],
    "no recentring": ["image.patch.recentre_mm=0"],
    "no flips when scoring": ["image.average_flips=false"],
    "finer sampling, 48×48": ["image.patch.shape=[5,48,48]"],
    "the whole height, in 9 slices": [
        "image.patch.shape=[9,32,32]",
        "image.patch.depth_diameters=1.2",
    ],
    "twice as wide": ["image.network.widths=[24,48,48]"],
    "weights averaged": ["+callbacks.mean._target_=experiments.additions.WeightAveraging"],
    "Cartesian network": ["network=cartesian"],
    "`experiment=filled`": ["experiment=filled"],
}


def with_baselines(name, runs):
    yield auc_row(name, [run.metrics["auc"] for run in runs])
    for baseline in runs[0].metrics["baselines"]:
        yield auc_row(baseline, [run.metrics["baselines"][baseline]["auc"] for run in runs])


def from_reports(development):
    default = [development.run(f"seed={seed}") for seed in SEEDS]
    yield from with_baselines("**default**", default)
    averaged = sum(run.scores for run in default) / len(default)
    yield auc_row("its seeds averaged", [auc_summary(averaged, default[0].truth)["auc"]])
    blends = [(run.scores + run.baselines["trees"].scores) / 2 for run in default]
    yield auc_row(
        "blended with the trees", [auc_summary(one, default[0].truth)["auc"] for one in blends]
    )
    for name, settings in ABLATIONS.items():
        runs = [development.run(*settings, "baselines.trees=1", f"seed={seed}") for seed in SEEDS]
        yield auc_row(name, [run.metrics["auc"] for run in runs])
    for name, way in {"phantom": on_phantoms, "self-supervised": self_supervised}.items():
        aucs = [run_after(way, development, seed)["auc"] for seed in SEEDS]
        yield auc_row(f"{name} pretraining", aucs)
    for name, describe in {"shape": outline_shape, "encoder": outline_encoding}.items():
        aucs = [run_with(describe, development, seed)["auc"] for seed in SEEDS]
        yield auc_row(f"the outliner's {name}", aucs)


def cross_validated(development):
    """Each nodule is scored by the fold that left its patient out, and the scores are pooled."""
    for method in ("supervised", "combined"):
        runs = [development.run(f"experiment={method}", fold=fold) for fold in range(FOLDS)]
        truth = pd.concat(run.truth for run in runs)
        for name, each in {method: runs, "trees": [run.baselines["trees"] for run in runs]}.items():
            yield auc_row(name, [auc_summary(pd.concat(run.scores for run in each), truth)["auc"]])


if __name__ == "__main__":
    development = Development(sys.argv[1:])
    for table in [[*cross_validated(development)], [*from_reports(development)]]:
        print_rows(table)
