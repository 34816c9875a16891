"""A training step of Table I at full size on a device, beside the plain version's."""

import time
from statistics import median

import torch
from pytorch_lightning.utilities import move_data_to_device
from torch.utils.data import default_collate

from experiments.common import config_for
from experiments.gpu_check.finding import Finding
from experiments.plain import PlainNetwork, PlainPatches
from nodule_pl.cohort.loading import load_cohort
from nodule_pl.image.networks.building import build_network, image_logits
from nodule_pl.image.patch_cache import with_patches
from nodule_pl.image.pipeline import image_pipeline
from nodule_pl.labels.lung import IMAGE_CLASSES
from nodule_pl.training.batches import Rows
from nodule_pl.training.hardware import BF16, FULL, choose_hardware, prepare_process
from nodule_pl.training.losses import bootstrapping_loss
from nodule_pl.training.targets import Targets

# The plain version's activations for this many fit a GPU of 8 GB.
BATCH_SIZE = 4


def table_one_speed(accelerator, root, cache_dir, rounds):
    """The plain version augments with MONAI on the CPU, in this process, and trains in fp32."""
    config = config_for("recipe=paper")
    prepare_process(config.threads)
    hardware, settings = (
        choose_hardware(config.trainer | {"accelerator": accelerator}),
        config.image,
    )
    nodules = with_patches(load_cohort(root, cache_dir).nodules, settings.patch, cache_dir)
    pipeline = image_pipeline(settings, settings.augmentation)
    rows = Rows(nodules, pipeline.load, Targets.certain(nodules[IMAGE_CLASSES].fillna(0)))
    plain_rows = PlainPatches(rows, settings, augment=True)
    network, device = build_network(settings, IMAGE_CLASSES), hardware.device
    steps = {
        "plain": _step(PlainNetwork(network), plain_rows, default_collate, dict, device, FULL),
        "ours": _step(
            network, rows, pipeline.collate, pipeline.training, device, hardware.precision
        ),
    }
    times = {who: [] for who in steps}
    for number in range(rounds + 1):  # The first is a warm-up.
        chosen = [(BATCH_SIZE * number + place) % len(rows) for place in range(BATCH_SIZE)]
        for who, step in steps.items():
            start = time.perf_counter()
            step(chosen)
            times[who].append(time.perf_counter() - start)
    plain, ours = (BATCH_SIZE / median(times[who][1:]) for who in steps)
    yield Finding(
        "Table I at full size: training, in nodules/s, plain MONAI → ours",
        f"{plain:.3g} → {ours:.3g} ({ours / plain:.1f}×)",
        "no slower",
        ours >= plain,
    )


def _step(network, rows, collate, augment, device, precision):
    adam = torch.optim.AdamW(network.to(device).train().parameters(), 1e-4)
    half = torch.bfloat16 if precision == BF16 else torch.float16

    def step(chosen):
        batch = augment(move_data_to_device(collate([rows[row] for row in chosen]), device))
        with torch.autocast(device.type, half, enabled=precision != FULL):
            logits = image_logits(network, batch)
        loss = bootstrapping_loss(logits, batch["target"], batch["weight"], beta=0.8)
        adam.zero_grad()
        loss.backward()
        adam.step()
        loss.item()  # A GPU works in the background, and this waits until it has done all that.

    return step
