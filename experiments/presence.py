"""Train the network that judges whether a row shows a nodule, or measure the shipped one.

    python -m experiments.presence train DATA
    python -m experiments.presence measure DATA

DATA holds the cohorts `lidc` (crops), `cubes` (crops with outlines) and `scans` (whole chests).
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from experiments import presence_examples as examples
from nodule_pl.console import console, track
from nodule_pl.detection.nodule import Nodule
from nodule_pl.detection.presence import MIN_PROBABILITY, presence_view
from nodule_pl.detection.presence_network import WEIGHTS, PresenceNetwork, nodule_probabilities
from nodule_pl.scans.sampling import AIR_HU

# The other whole scans are kept for measuring. Only LIDC-IDRI may shape shipped weights.
TRAINING_CHESTS = [f"LIDC-IDRI-{number:04}" for number in (1, 2, 5, 6, 7, 10)]
PLACES_PER_CHEST, PHANTOMS, EPOCHS, BATCH = 11_000, 1500, 14, 256
VIEWS = Path("outputs/presence_views.npz")


def training_views(data):
    random = np.random.default_rng(0)
    crops = pd.concat([examples.nodules_of(data / name) for name in ("lidc", "cubes")])
    held_out = crops.loc[crops["split"] != "train", "patient_id"]
    crops = crops[~crops["patient_id"].isin(held_out)]
    found = []
    for row in track(crops.to_dict("records"), "Crops", len(crops)):
        found += examples.crop_examples(row, random)
    for number in track(range(PHANTOMS), "Phantoms", PHANTOMS):
        found += examples.phantom_examples(number, random)
    cubes = [examples.cube_of(row) for row in crops.dropna(subset="outline").to_dict("records")]
    lesions = examples.nodules_of(data / "scans")
    for patient in track(TRAINING_CHESTS, "Chests", len(TRAINING_CHESTS)):
        chest = examples.Chest(lesions[lesions["patient_id"] == patient])
        found += examples.chest_examples(chest, cubes, PLACES_PER_CHEST, random)
    return map(np.array, zip(*found, strict=True))


def rescanned(hu):
    """Another scanner, dose and depth of breath, and a mirror image."""
    count = (len(hu), 1, 1, 1)
    noise = 40 * torch.rand(count) ** 3 * torch.randn(hu.shape[1:]).roll(int(hu[0, 3, 0, 0]))
    changed = (hu + 1000) * (1 + 0.06 * torch.randn(count)) - 1000 + 25 * torch.randn(count) + noise
    hu = torch.where(hu < AIR_HU, hu, changed.clamp(min=AIR_HU))
    hu = hu.flip([axis for axis in (1, 2, 3) if torch.rand(()) < 0.5])
    return hu.transpose(2, 3) if torch.rand(()) < 0.5 else hu


def train(data):
    if not VIEWS.exists():
        VIEWS.parent.mkdir(exist_ok=True)
        np.savez(VIEWS, *training_views(data))
    views, truth = map(torch.from_numpy, np.load(VIEWS).values())
    torch.manual_seed(0)
    network = PresenceNetwork().to(memory_format=torch.channels_last)
    batches = [rows for _ in range(EPOCHS) for rows in torch.randperm(len(views)).split(BATCH)[:-1]]
    adam = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    cycle = torch.optim.lr_scheduler.OneCycleLR(adam, 0.004, len(batches))
    for rows in track(batches, "Training", len(batches)):
        logits = network(rescanned(views[rows].float()))
        binary_cross_entropy_with_logits(logits, truth[rows].float()).backward()
        adam.step()
        adam.zero_grad()
        cycle.step()
    torch.save(network.half().state_dict(), WEIGHTS)


def probabilities(data):
    """For real nodules, and for random places with a diameter from 4 to 30 mm."""
    random, rows = np.random.default_rng(1), []

    def add(cohort, part, volume, centre, diameter_mm):
        (probability,) = nodule_probabilities(presence_view(volume, centre, diameter_mm)[None])
        rows.append({"cohort": cohort, "part": part, "probability": probability})

    for cohort in ("lidc", "cubes"):
        for row in examples.nodules_of(data / cohort).to_dict("records"):
            volume = examples.whole(row["image"])
            add(cohort, row["split"], volume, Nodule.of(row).centre_lps_mm, row["diameter_mm"])
    for patient, lesions in examples.nodules_of(data / "scans").groupby("patient_id"):
        chest = examples.Chest(lesions)
        cohort = "scans, trained on" if patient in TRAINING_CHESTS else "scans, held out"
        for row in lesions.to_dict("records"):
            add(cohort, "nodules", chest.volume, Nodule.of(row).centre_lps_mm, row["diameter_mm"])
        for tissue in examples.TISSUES:
            for size in random.uniform(2, 30**0.5, 250) ** 2:
                add(cohort, tissue, chest.volume, chest.draw(tissue, size, random), size)
    return pd.DataFrame(rows)


def measure(data):
    table = probabilities(data)
    flagged = (table["probability"] < MIN_PROBABILITY).groupby([table["cohort"], table["part"]])
    print(flagged.agg(places="size", flagged="sum", share="mean").round(3))


if __name__ == "__main__":
    console.quiet = False
    {"train": train, "measure": measure}[sys.argv[1]](Path(sys.argv[2]))
