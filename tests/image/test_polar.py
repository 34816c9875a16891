import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from nodule_pl.image.networks.building import build_network
from nodule_pl.image.networks.head import ordered_logits
from nodule_pl.image.networks.polar import unroll
from nodule_pl.image.networks.ray_statistics import _quantiles, edge_sharpness, outline_waves
from nodule_pl.labels.lung import IMAGE_CLASSES, OPACITIES
from tests.helpers import config_for

ANGLES = torch.arange(32)[:, None] * 2 * torch.pi / 32
RADII = ((torch.arange(200) + 0.5) / 100).view(1, 1, 1, -1)


def logits_of(network, image):
    sizes = torch.full((len(image), 3), 0.7), torch.full((len(image),), 9.0)
    return network(image, *sizes, torch.zeros(len(image), 4, 9))


def test_a_ray_reads_the_patch_at_its_angle_and_distance():
    x = (torch.arange(32.0) - 15.5).expand(32, 32)
    rays, reach = unroll(torch.stack([x, x.T])[None, :, None])
    expected = torch.stack([ANGLES.cos(), ANGLES.sin()]) * reach * 16
    torch.testing.assert_close(rays[0, :, 0], expected, atol=1e-4, rtol=0)


def test_a_quarter_turn_changes_no_score_and_the_opacities_sum_to_one():
    torch.manual_seed(0)
    network, image = (
        build_network(config_for().image, IMAGE_CLASSES).eval(),
        torch.rand(2, 3, 5, 32, 32),
    )
    network.head.direct.weight.data.normal_(0, 0.1)
    logits = logits_of(network, image)
    assert not torch.allclose(logits[0], logits[1], atol=1e-3)
    turned = logits_of(network, image.rot90(dims=(3, 4)))
    torch.testing.assert_close(turned, logits, atol=1e-4, rtol=0)
    opacities = logits[:, [IMAGE_CLASSES.index(name) for name in OPACITIES]]
    torch.testing.assert_close(opacities.sigmoid().sum(dim=1), torch.ones(2))


@pytest.mark.parametrize("value", [0, 1])
@pytest.mark.parametrize("shape", [(4, 4, 4), (5, 32, 32), (8, 17, 17)])
def test_a_blank_patch_of_any_shape_has_finite_scores_and_gradients(shape, value):
    network = build_network(
        config_for(f"image.patch.shape={list(shape)}").image, IMAGE_CLASSES
    ).eval()
    image = torch.full((1, 3, *shape), float(value), requires_grad=True)
    logits = logits_of(network, image)
    assert logits.isfinite().all()
    assert torch.autograd.grad(logits.sum(), image)[0].isfinite().all()


@given(density=st.floats(-12, 12), gap=st.floats(0.01, 8))
def test_ordered_opacities_follow_proportional_odds(density, gap):
    found = ordered_logits(*torch.tensor([density, gap], dtype=torch.float64))
    solid, not_glass = expit(density), expit(density + gap)
    np.testing.assert_allclose(expit(found), [solid, not_glass - solid, 1 - not_glass], atol=1e-12)


@pytest.mark.parametrize(("lobes", "band"), [(2, 0), (4, 1), (7, 2), (12, 3)])
def test_a_wavy_outline_shows_in_its_own_band(lobes, band):
    filling = (1 + 0.2 * (lobes * ANGLES).cos() > RADII).float()
    radius, *sizes = outline_waves(filling, RADII)[0].tolist()
    assert radius == pytest.approx(1, abs=0.01)
    assert np.exp(sizes).tolist() == pytest.approx(0.1 * np.eye(4)[band], abs=0.006)


def test_sharpness_is_the_fall_per_millimetre_at_the_rim():
    filling = ((1.2 - RADII) / 0.4).clamp(0, 1).expand(1, 1, 32, -1)  # 2 mm, at a radius of 5.
    found = edge_sharpness(filling, RADII, torch.tensor([0.05])).exp() - 0.05
    torch.testing.assert_close(found, torch.full((1, 3), 0.5), atol=1e-3, rtol=0)


@pytest.mark.parametrize("dim", [1, 2])
def test_quantiles_are_torchs_with_or_without_a_gradient(dim):
    values, shares = torch.rand(3, 7, 10, 2), [0, 0.125, 0.5, 1]
    expected = values.quantile(torch.tensor(shares), dim=dim).movedim(0, dim)
    for version in (values, values.clone().requires_grad_()):
        torch.testing.assert_close(_quantiles(version, shares, dim=dim), expected)
