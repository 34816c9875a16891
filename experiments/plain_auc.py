"""Whether our batched augmentation trains as good a model as the plain version does.

python -m experiments.plain_auc data.root=COHORT trainer.max_epochs=4

Both learn the rules' pseudo-labels with the same steps and schedule, and are scored on `val`.
"""

import sys

import pandas as pd
import torch
from torch.utils.data import DataLoader

from experiments.common import config_for
from experiments.plain import PlainNetwork, PlainPatches
from nodule_pl.console import print_table, track
from nodule_pl.image.classifier import image_logits
from nodule_pl.image.model import ImageModel, build_network
from nodule_pl.image.patch_cache import with_patches
from nodule_pl.image.pipeline import image_pipeline
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.study.label_sources import Labelling, training_targets
from nodule_pl.study.report_labels import ReportReader
from nodule_pl.tasks.cohorts import open_cohort
from nodule_pl.tasks.train import job_for
from nodule_pl.training.datamodule import Rows, loader
from nodule_pl.training.hardware import prepare_process
from nodule_pl.training.losses import bootstrapping_loss
from nodule_pl.training.metrics import auc_table
from nodule_pl.training.sampler import EpochSampler

SEEDS = range(3)


def trained(settings, rows, epochs, seed, *, plain):
    torch.manual_seed(seed)
    network, options = build_network(settings), settings.optimiser
    steps = epochs * len(rows) // options.batch_size
    order = EpochSampler(len(rows), steps * options.batch_size, seed=seed)
    if plain:
        network = PlainNetwork(network)
        patches = PlainPatches(rows, settings, augment=True, seed=seed)
        batches = DataLoader(patches, options.batch_size, sampler=order)
    else:
        pipeline = image_pipeline(settings, settings.augmentation)
        augment = pipeline.training.set_random_state(seed)
        batches = map(augment, loader(rows, pipeline, options.batch_size, order))
    adam = torch.optim.AdamW(network.parameters(), weight_decay=options.weight_decay)
    cycle = torch.optim.lr_scheduler.OneCycleLR(adam, options.learning_rate, steps)
    for batch in track(batches, f"{'plain' if plain else 'ours'}, seed {seed}", steps):
        adam.zero_grad()
        logits = image_logits(network, batch)
        bootstrapping_loss(logits, batch["target"], batch["weight"], beta=settings.beta).backward()
        adam.step()
        cycle.step()
    return network


def main(overrides):
    config = config_for("text_model=rules", *overrides, "experiment=proposed", "seed=0")
    prepare_process(config.threads)
    cohort, settings = open_cohort(config), config.image
    nodules = with_patches(cohort.nodules, settings.patch, config.cache_dir)
    job = job_for(config, cohort)
    targets = training_targets(
        Labelling(job, cohort.split("train"), ReportReader(job), pd.DataFrame)
    )
    rows, val = (
        Rows(nodules, image_pipeline(settings).load, targets),
        nodules.query("split == 'val'"),
    )
    table = []
    for plain in (True, False):
        networks = (
            trained(settings, rows, config.trainer["max_epochs"], seed, plain=plain)
            for seed in SEEDS
        )
        scores = (ImageModel(settings, each, targets.known_classes).score(val) for each in networks)
        aucs = pd.Series([auc_table(each, val[IMAGE_CLASSES])["auc"].mean() for each in scores])
        table.append(
            {"path": "plain" if plain else "ours", "AUC": f"{aucs.mean():.3f} ± {aucs.std():.3f}"}
        )
    print_table("Mean AUC on val, over seeds", pd.DataFrame(table))


if __name__ == "__main__":
    main(sys.argv[1:])
