"""Two other ways to start the default network, for the ablations."""

from dataclasses import replace
from unittest.mock import patch

import torch
from torch import nn
from torch.nn.functional import cross_entropy, normalize

from experiments.development import Development
from nodule_pl.image.model import ImageModel
from nodule_pl.image.networks.building import build_network, image_logits
from nodule_pl.image.patch_cache import with_patches
from nodule_pl.image.pipeline import image_pipeline
from nodule_pl.labels.lung import IMAGE_CLASSES
from nodule_pl.training.batches import Rows, loader
from nodule_pl.training.sampler import EpochSampler
from nodule_pl.workflows.train import run_job

STEPS, BATCH_SIZE, TEMPERATURE = 200, 32, 0.2


def on_phantoms(development, job):
    """The convolutions of a run on the synthetic cohort, where shape is independent of size."""
    phantoms = Development([*development.overrides, "data.root=null"])
    run = phantoms.run(f"seed={job.seed}")
    return ImageModel.load(run.folder.model).network.convolutions


class Projection(nn.Linear):
    """Stands in for the head, and sees only the convolutions' features."""

    def forward(self, features, size, calcium):
        return normalize(super().forward(features[:, : self.in_features]))


def self_supervised(development, job):
    """SimCLR: two augmentations of one training nodule should be nearest to each other."""
    settings = job.settings.image
    torch.manual_seed(job.seed)
    network, pipeline = (
        build_network(settings, IMAGE_CLASSES),
        image_pipeline(settings, settings.augmentation),
    )
    network.head = Projection(2 * settings.network["widths"][-1], 32)
    rows = Rows(
        with_patches(job.cohort.split("train"), settings.patch, job.cache_dir), pipeline.load
    )
    order = EpochSampler(len(rows), STEPS * BATCH_SIZE, seed=job.seed)
    augment = pipeline.training.set_random_state(job.seed)
    adam = torch.optim.AdamW(network.parameters(), settings.optimiser.learning_rate)
    for batch in loader(rows, pipeline, BATCH_SIZE, order):
        first, second = (image_logits(network, augment(batch)) for _ in range(2))
        adam.zero_grad()
        cross_entropy(first @ second.T / TEMPERATURE, torch.arange(BATCH_SIZE)).backward()
        adam.step()
    return network.convolutions


def run_after(pretrain, development, seed):
    """The metrics of a default run whose convolutions start from `pretrain`'s."""
    job = development.job(f"seed={seed}")
    job = replace(job, output_dir=job.output_dir / pretrain.__name__)
    if job.folder.metrics.exists():
        return run_job(job).metrics
    convolutions = pretrain(development, job)
    torch.manual_seed(seed)
    network = build_network(job.settings.image, IMAGE_CLASSES)
    network.convolutions = convolutions.train()
    with patch("nodule_pl.workflows.train.build_network", return_value=network):
        return run_job(job).metrics
