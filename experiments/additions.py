"""Additions to the default network that did not earn a place in it, for the ablations."""

from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import torch
from pytorch_lightning import Callback
from scipy.ndimage import binary_dilation
from scipy.special import expit
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from nodule_pl.detection import outlining
from nodule_pl.detection.unet import Outliner, trained
from nodule_pl.image import patch_file, shells
from nodule_pl.image.networks.shell_features import SHELL_FEATURES, shell_features
from nodule_pl.scans.sampling import lattice_lps_mm, sample_hu
from nodule_pl.workflows.train import run_job

SHELLS, PER_SHELL = shells.SHAPE


class WeightAveraging(Callback):
    """Ends each run with the exponential mean of its weights."""

    def on_train_start(self, trainer, module):
        self.mean = AveragedModel(module.network, None, None, get_ema_multi_avg_fn(0.98), True)

    def on_train_batch_end(self, trainer, module, *_):
        self.mean.update_parameters(module.network)
        if trainer.global_step == trainer.estimated_stepping_batches:
            module.network.load_state_dict(self.mean.module.state_dict())


def outline_shape(hu):
    """The outline's size, roundness and blur, its solid fractions, and the density round it."""
    probabilities = expit(_outliner()(hu[None])[0][0].numpy())
    mask, hu = probabilities >= min(0.5, probabilities.max()), hu.numpy()
    inside, rim = hu[mask], hu[binary_dilation(mask, iterations=2) & ~mask]
    surface = max(np.linalg.norm(np.gradient(probabilities), axis=0).sum(), 1)
    axes = np.sqrt(np.linalg.eigvalsh(np.cov(np.argwhere(mask).T, bias=True) + np.eye(3) / 12))
    return [
        np.log(mask.sum()),
        surface / max(probabilities.sum(), 1) ** (2 / 3),
        (probabilities * (1 - probabilities)).sum() / surface,
        *axes[:2] / axes[2],
        *(np.mean(inside > level) for level in (-500, -300, -100, 200)),
        *np.percentile(inside, [10, 50, 90, 100]) / 500,
        *np.percentile(rim, [25, 50, 90]) / 500,
    ]


def outline_encoding(hu):
    """What the outliner's own judge sees."""
    maps = _outliner().features(hu[None])[1][0]
    return torch.cat([maps[:, rim:-rim, rim:-rim, rim:-rim].mean((1, 2, 3)) for rim in (3, 1)])


def run_with(describe, development, seed):
    """The metrics of a default run whose head also gets what `describe` makes of a view.

    The numbers travel with the patch, as further rows of its shells.
    """

    @torch.inference_mode()
    def rows_for(hu):
        values = np.asarray(describe(torch.as_tensor(hu, dtype=torch.float32)))
        return np.pad(values, (0, -len(values) % PER_SHELL)).reshape(-1, PER_SHELL)

    def statistics(volume, centre_lps_mm, diameter_mm):
        axis_mm = np.arange(outlining.SIDE) - (outlining.SIDE - 1) / 2
        axis_mm *= outlining.view_voxel_mm(diameter_mm)
        hu = sample_hu(volume, centre_lps_mm + lattice_lps_mm([axis_mm] * 3), pad=False)
        return np.vstack(
            [shells.shell_statistics(volume, centre_lps_mm, diameter_mm), rows_for(hu)]
        )

    def features(rows):
        return torch.cat([shell_features(rows[:, :SHELLS]), rows[:, SHELLS:].flatten(1)], dim=1)

    job = development.job(f"seed={seed}", "baselines.trees=1")
    folder = job.output_dir / describe.__name__
    added = rows_for(np.zeros((outlining.SIDE,) * 3)).size
    with ExitStack() as stack:
        for name, value in {
            "transforms.sample_patch.shell_statistics": statistics,
            "patch_cache.shell_reach_mm": lambda mm: (
                outlining.SIDE * outlining.view_voxel_mm(mm) / 2
            ),
            "patch_file.shells": SimpleNamespace(SHAPE=(SHELLS + added // PER_SHELL, PER_SHELL)),
            "patch_file._record": patch_file._record.__wrapped__,
            "networks.polar.shell_features": features,
            "networks.polar.SHELL_FEATURES": SHELL_FEATURES + added,
        }.items():
            stack.enter_context(patch(f"nodule_pl.image.{name}", value))
        return run_job(replace(job, output_dir=folder, cache_dir=folder / "cache")).metrics


def _outliner():
    return trained(Outliner, outlining.WEIGHTS, outlining.CPU)
