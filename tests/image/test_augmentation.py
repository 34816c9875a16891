from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import torch
from scipy.ndimage import center_of_mass, gaussian_filter
from torch.nn.functional import affine_grid, grid_sample

from nodule_pl.image.pipeline import image_pipeline
from nodule_pl.image.transforms.acquisition import (
    RandNoise,
    RandSharpen,
    RandSmooth,
    RandThinSlices,
)
from nodule_pl.image.transforms.pose import RandPose, _trilinear, _trilinear_by_slice
from nodule_pl.training.datamodule import CohortDataModule
from nodule_pl.training.targets import Targets
from tests.helpers import config_for

NOISE = np.random.default_rng(0).normal(0, 100, (16, 16, 16)).astype(np.float32)


def apply(transform, hu, *, copies=1, spacing_mm=(1.0, 1.0, 1.0)):
    batch = {
        "image": torch.tensor(hu, dtype=torch.float32).repeat(copies, 1, 1, 1, 1),
        "spacing_mm": torch.tensor([spacing_mm] * copies),
        "box": torch.tensor([hu.shape] * copies),
    }
    return transform.set_random_state(0)(batch)["image"][:, 0].numpy()


def pose(**changes):
    still = {"flip_probability": 0, "rotation": "none", "zoom": (1, 1), "shift_mm": 0}
    return RandPose(beyond="edge", **still | changes)


def spot_offsets_mm(copies, **changes):
    """Where a spot at (2, 4, 4) mm, 6 mm from the centre, goes in anisotropic voxels."""
    spacing = np.array([2.0, 1.0, 1.0])
    offsets = (np.moveaxis(np.indices((15, 29, 29)), 0, -1) - [7, 14, 14]) * spacing
    spot = np.exp(-((offsets - [2, 4, 4]) ** 2).sum(axis=-1) / 8)
    moved = apply(pose(**changes), spot, copies=copies, spacing_mm=spacing.tolist())
    return (np.array([center_of_mass(each) for each in moved]) - [7, 14, 14]) * spacing


def test_each_axis_flips_on_its_own():
    np.testing.assert_allclose(
        apply(pose(flip_probability=1), NOISE)[0], NOISE[::-1, ::-1, ::-1], atol=1e-2
    )
    assert len(np.unique(np.sign(spot_offsets_mm(60, flip_probability=0.5)), axis=0)) == 8


def test_any_rotation_keeps_distances_in_millimetres_and_reaches_every_direction():
    offsets = spot_offsets_mm(200, rotation="any")
    np.testing.assert_allclose(np.linalg.norm(offsets, axis=1), 6, atol=0.15)
    np.testing.assert_allclose(offsets.mean(axis=0), 0, atol=0.7)
    np.testing.assert_allclose(offsets.std(axis=0), 6 / 3**0.5, atol=0.4)


def test_axial_rotation_stays_in_its_slice():
    offsets = spot_offsets_mm(20, rotation="axial")
    np.testing.assert_allclose(offsets[:, 0], 2, atol=0.01)
    assert np.ptp(offsets[:, 1]) > 8


def test_zoom_scales_about_the_centre():
    np.testing.assert_allclose(spot_offsets_mm(1, zoom=(1.25, 1.25))[0], [2.5, 5, 5], atol=0.1)


def test_smoothing_and_sharpening_match_scipy():
    blurred, inside = gaussian_filter(NOISE, 0.8, truncate=6), (slice(5, -5),) * 3
    smoothed = apply(RandSmooth(1, (0.8, 0.8)), NOISE)[0]
    sharpened = apply(RandSharpen(1, (0.8, 0.8), (2, 2)), NOISE)[0]
    np.testing.assert_allclose(smoothed[inside], blurred[inside], atol=0.01)
    np.testing.assert_allclose(sharpened[inside], (3 * NOISE - 2 * blurred)[inside], atol=0.01)


def test_thinning_keeps_every_third_slice_and_interpolates_the_rest():
    profile = NOISE[:, 0, 0]
    thinned = apply(RandThinSlices(1, (6, 6)), NOISE, copies=9, spacing_mm=(2.0, 1.0, 1.0))
    expected = [np.interp(range(16), range(start, 16, 3), profile[start::3]) for start in range(3)]
    errors = np.abs(thinned[:, None, :, 0, 0] - np.array(expected)).max(axis=-1)
    assert errors.min(axis=1).max() < 1e-3
    assert set(errors.argmin(axis=1)) == {0, 1, 2}


def test_noise_has_its_deviation_and_its_probability_and_spares_padding():
    hu = np.zeros((16, 16, 16))
    hu[0] = -1800
    noisy = apply(RandNoise(0.5, (20, 20)), hu, copies=100)
    deviations = noisy[:, 1:].std(axis=(1, 2, 3))
    assert 35 < (deviations > 0).sum() < 65
    np.testing.assert_allclose(deviations[deviations > 0], 20, rtol=0.05)
    assert (noisy[:, 0] == -1800).all()


@pytest.mark.parametrize("recipe", ["compact", "paper"])
def test_draws_vary_by_seed_epoch_and_batch_and_repeat_otherwise(recipe):
    image = config_for(f"recipe={recipe}", "image.patch.shape=[16,16,16]").image
    table, nothing = pd.DataFrame({"patient_id": []}), Targets.certain(pd.DataFrame())
    pipeline = image_pipeline(image, image.augmentation)

    def augmented(seed, epoch, row):
        data = CohortDataModule(table, nothing, nothing, pipeline, batch_size=2, seed=seed)
        patches = torch.tensor(NOISE).repeat(2, 1, 1, 1, 1)
        batch = {"image": patches, "spacing_mm": torch.ones(2, 3), "row": torch.tensor([row, 9])}
        return data.augment(batch | {"box": torch.full((2, 3), 16)}, epoch)["image"]

    draws = [augmented(*place) for place in [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]]
    assert torch.equal(draws[0], augmented(0, 0, 0))
    assert not any(torch.equal(*pair) for pair in combinations(torch.cat(draws), 2))


@pytest.mark.parametrize("beyond", ["border", "zeros"])
@pytest.mark.parametrize("flip", [1, -1])
def test_resampling_by_slice_is_torchs_trilinear_resampling(beyond, flip):
    generator = torch.Generator().manual_seed(0)
    image = torch.rand(6, 1, 5, 12, 14, generator=generator)
    affine = torch.randn(6, 3, 4, generator=generator) / 2
    affine[:, :2, 2] = affine[:, 2, :2] = 0
    affine[:, 2, 2] = flip * torch.linspace(0.6, 1.5, 6)
    grid = affine_grid(affine, [6, 1, 4, 8, 9], align_corners=False)
    expected = grid_sample(image, grid, padding_mode=beyond, align_corners=False)
    for read in (_trilinear, _trilinear_by_slice):
        torch.testing.assert_close(read(image, affine, [4, 8, 9], beyond), expected)
