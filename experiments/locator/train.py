"""Train the finder and then the outliner.

python -m experiments.locator.train DATA [FOLD FOLDER]

DATA holds `cubes`, a cohort with an `outline` for each nodule, and `scans`, of whole chests. With
no FOLD, this replaces the package's weights. FOLD 0 or 1 leaves out every other chest, and `val`.
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from experiments.locator.data import TRAINABLE, patients_of, read_chest, read_cubes
from experiments.locator.examples import NO_OPACITY, Example, Examples
from nodule_pl.console import console, say
from nodule_pl.detection import outlining
from nodule_pl.detection.finder import MASSES, NODULES, WEIGHTS, padded_logits, search, spots_in
from nodule_pl.detection.unet import Finder, Outliner, UNet, trained
from nodule_pl.scans.isotropic import Grid
from nodule_pl.training.hardware import cpu_has_bf16, prepare_process

FINDER_STEPS, OUTLINER_STEPS, MININGS = 3600, 3600, 6
LEARNING_RATE, WEIGHT_DECAY, HARDEST = 0.004, 0.05, 12
FOLDS = 2


def left_out(patients: list[str], fold: int) -> list[str]:
    return patients[fold::FOLDS]


def finder_loss(network: UNet, hu: Tensor, mask: Tensor, _: Tensor) -> Tensor:
    """Each nodule weighs the same, whatever its size. Of the rest, the likeliest voxels count."""
    logits, share = network(hu).float(), functional.avg_pool3d(mask, 2)
    inside = (share > 0.1) & (share >= 0.6 * share.amax((1, 2, 3), keepdim=True))
    outside = functional.avg_pool3d((share > 0.1).float(), 3, 1, 1) == 0
    counts = inside.sum((1, 2, 3))
    missed = (functional.softplus(-logits) * inside).sum((1, 2, 3)) / counts.clamp(min=1)
    raised = (functional.softplus(logits) * outside).flatten(1)
    return missed[counts > 0].mean() + raised.topk(HARDEST).values.mean() + 5 * raised.mean()


def outliner_loss(network: UNet, hu: Tensor, mask: Tensor, opacity: Tensor) -> Tensor:
    logits, verdicts = (output.float() for output in network(hu))
    real = opacity != NO_OPACITY
    logits, mask = logits[real].flatten(1), mask[real].flatten(1)
    probabilities = logits.sigmoid()
    hard = (mask > 0.5).float()
    dice = (2 * (probabilities * hard).sum(1) + 1) / (probabilities.sum(1) + hard.sum(1) + 1)
    judged = cross_entropy(verdicts[:, 0], real.float())
    named = functional.cross_entropy(verdicts[real, 1:], opacity[real])
    return 1 - dice.mean() + 10 * cross_entropy(logits, mask) + 0.7 * judged + 0.1 * named


def fit(
    network: UNet,
    draw: Callable[[], list[Example]],
    loss_of: Callable[[UNet, Tensor, Tensor, Tensor], Tensor],
    steps: int,
    now_and_then: Callable[[], None] = lambda: None,
) -> None:
    network.to(memory_format=torch.channels_last_3d)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    losses = []
    for step in range(1, steps + 1):
        # Drawing a batch takes nearly as long as learning from it, so its mirror image is used too.
        if step % 2:
            batch = draw()
            hu, mask = (
                torch.stack([one.hu for one in batch]),
                torch.stack([one.mask for one in batch]),
            )
        else:
            hu, mask = hu.flip(3), mask.flip(3)
        with torch.autocast("cpu", enabled=cpu_has_bf16()):
            loss = loss_of(network.train(), hu, mask, torch.tensor([one.opacity for one in batch]))
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2, error_if_nonfinite=True)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % (steps // MININGS) == 0:
            say(f"{type(network).__name__}, step {step}: loss {np.mean(losses[-200:]):.3f}")
            network.eval()
            now_and_then()


def mine_chests(finder: UNet, examples: Examples) -> None:
    for chest in examples.chests:
        for coarse, how in ((False, NODULES), (True, MASSES)):
            grid = chest.grid.coarse if coarse else chest.grid
            spots = search(finder, grid, chest.lungs, replace(how, count=3 * how.count))
            chest.lures[coarse] += [spot.centre_lps_mm for spot in spots]


@torch.inference_mode()
def mine_cubes(finder: UNet, examples: Examples) -> None:
    """Round the nodules lie the vessels and scars of several hundred patients."""
    for cube in examples.cubes:
        logits = padded_logits(finder, cube.hu.hu)
        for spot in spots_in(Grid(logits + 1.5, cube.hu.origin_lps_mm + 0.5, 2)):
            offset_mm = spot.centre_lps_mm - cube.centre_lps_mm
            is_inside = np.abs(offset_mm).max() < min(cube.hu.hu.shape) / 2 - 3
            # A spot that is very like a nodule may be the patient's next one.
            if (
                is_inside
                and np.linalg.norm(offset_mm) > cube.diameter_mm / 2 + 6
                and -1 < spot.logit < 4.5
            ):
                examples.cube_lures.append((cube, spot.centre_lps_mm))


def save(network: UNet, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    weights = {name: value.half().contiguous() for name, value in network.state_dict().items()}
    torch.save(weights, path)


def main(data: Path, fold: int | None, finder_file: Path, outliner_file: Path) -> None:
    patients = patients_of(data / "scans")
    unseen = [] if fold is None else left_out(patients, fold)
    chests = [
        read_chest(data / "scans", one)
        for one in patients
        if one.startswith(TRAINABLE) and one not in unseen
    ]
    cubes = read_cubes(data / "cubes", ["train", "val"] if fold is None else ["train"])
    examples = Examples(cubes, chests, np.random.default_rng(0))
    torch.manual_seed(0)
    finder, outliner = Finder(), Outliner()
    fit(
        finder,
        examples.for_finder,
        finder_loss,
        FINDER_STEPS,
        lambda: mine_chests(finder, examples),
    )
    save(finder, finder_file)
    mine_cubes(trained(Finder, finder_file, outlining.CPU), examples)
    say(f"{len(examples.cube_lures):,} lures in the cubes.")
    fit(outliner, examples.for_outliner, outliner_loss, OUTLINER_STEPS)
    save(outliner, outliner_file)


if __name__ == "__main__":
    console.quiet = False
    prepare_process(torch.get_num_threads())
    if len(sys.argv) > 2:
        folder = Path(sys.argv[3])
        main(Path(sys.argv[1]), int(sys.argv[2]), folder / "finder.pt", folder / "outliner.pt")
    else:
        main(Path(sys.argv[1]), None, WEIGHTS, outlining.WEIGHTS)
