"""Whether our batched augmentation trains as good a model as the plain version does.

python -m experiments.plain_auc data.root=COHORT trainer.max_epochs=3

Both learn the rules' pseudo-labels with the same steps and schedule, and are scored on the
development labels.
"""

import sys

import pandas as pd
import torch
from torch.utils.data import DataLoader

from experiments.development import Development, auc_row, print_rows
from experiments.plain import PlainNetwork, PlainPatches
from nodule_pl.console import track
from nodule_pl.image.model import ImageModel
from nodule_pl.image.networks.building import build_network, image_logits
from nodule_pl.image.patch_cache import with_patches
from nodule_pl.image.pipeline import image_pipeline
from nodule_pl.image.preprocessing import scoring_pipeline
from nodule_pl.labels.lung import IMAGE_CLASSES
from nodule_pl.supervision.label_source import TrainingCohort, training_targets
from nodule_pl.supervision.report_labels import ReportReader
from nodule_pl.training.batches import Rows, loader
from nodule_pl.training.losses import bootstrapping_loss
from nodule_pl.training.metrics import auc_table
from nodule_pl.training.sampler import EpochSampler

SEEDS = range(9)


def trained(settings, rows, epochs, seed, *, plain):
    torch.manual_seed(seed)
    network, options = build_network(settings, IMAGE_CLASSES), settings.optimiser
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
    job = Development(overrides).job("experiment=proposed")
    settings, epochs = job.settings.image, job.settings.trainer["max_epochs"]
    nodules = with_patches(job.cohort.nodules, settings.patch, job.cache_dir)
    train, scored = (nodules[nodules["split"] == name] for name in ("train", "test"))
    targets = training_targets(TrainingCohort(job, train, ReportReader(job), pd.DataFrame)).targets
    rows = Rows(nodules, scoring_pipeline(settings).load, targets)

    def aucs(seed, plain):
        network = trained(settings, rows, epochs, seed, plain=plain)
        scores = ImageModel(settings, job.cohort.label_set, network, targets.known_classes).score(
            scored
        )
        return auc_table(scores, scored[IMAGE_CLASSES])["auc"]

    paths = {"plain": True, "ours": False}
    print_rows(
        [auc_row(name, [aucs(seed, plain) for seed in SEEDS]) for name, plain in paths.items()]
    )


if __name__ == "__main__":
    main(sys.argv[1:])
