"""Where the network looked."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter, map_coordinates

from nodule_pl.console import track
from nodule_pl.image.model import ImageModel
from nodule_pl.image.networks.building import image_logits
from nodule_pl.image.preprocessing import scoring_pipeline
from nodule_pl.image.views import view_steps_mm
from nodule_pl.training.batches import Rows, loader

BLUR_VOXELS = 1.2


def attention_maps(model: ImageModel, nodules: pd.DataFrame) -> Iterator[NDArray[np.float64]]:
    """For each row from `with_patches`, a map from 0 to 1 that lies over its axial view.

    It is the size of the gradient of the classes that score above 0.5, or else of the highest,
    with respect to the patch, summed through the slices.
    """
    network, pipeline = model.network.cpu().eval(), scoring_pipeline(model.settings)
    unlearned = torch.tensor(
        [name not in model.learned_classes for name in model.label_set.classes]
    )
    batches = loader(Rows(nodules, pipeline.load), pipeline, model.batch_size)
    for loaded in track(batches, "Tracing attention", len(batches)):
        batch = pipeline.evaluation(loaded)
        image = batch["image"].requires_grad_()
        logits = image_logits(network, batch).masked_fill(unlearned, -torch.inf)
        called = (logits > 0) | (logits == logits.amax(dim=1, keepdim=True))
        (gradient,) = torch.autograd.grad(logits[called].sum(), image, materialize_grads=True)
        planes = gradient.abs().sum(dim=(1, 2)).numpy()
        for plane, spacing_mm, diameter_mm in zip(
            planes, batch["spacing_mm"], batch["diameter_mm"], strict=True
        ):
            steps = view_steps_mm(float(diameter_mm)) / float(spacing_mm[-1])
            places = np.meshgrid(*(steps + (side - 1) / 2 for side in plane.shape), indexing="ij")
            heat = map_coordinates(gaussian_filter(plane, BLUR_VOXELS), places, order=1)
            yield heat / max(heat.max(), 1e-30)
