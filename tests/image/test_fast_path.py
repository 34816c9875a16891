from copy import deepcopy

import pytest
import torch
from torch.nn.functional import conv3d, cosine_similarity
from torch.utils.flop_counter import FlopCounterMode

from nodule_pl.image.networks.building import build_network, image_logits
from nodule_pl.image.networks.cpu.winograd import winograd_conv3d
from nodule_pl.labels.lung import IMAGE_CLASSES
from nodule_pl.training.losses import bootstrapping_loss
from tests.helpers import config_for

SETTINGS = {
    recipe: config_for(f"recipe={recipe}", "image.network.dropout=0").image
    for recipe in ("paper", "compact")
}


def step(forward, network, image):
    logits = forward(image).to(image.dtype)
    targets = (torch.arange(logits.numel()).view_as(logits) % 3 == 0).float()
    loss = bootstrapping_loss(logits, targets, torch.ones_like(targets), beta=1)
    return logits, torch.autograd.grad(loss, list(network.parameters()))


def as_called(network):
    def call(image):
        sizes = {
            "spacing_mm": torch.ones(len(image), 3),
            "diameter_mm": torch.full((len(image),), 8.0),
            "shells": 100 * image.flatten(1)[:, :36].view(-1, 4, 9).float(),
        }
        return image_logits(network, {"image": image, **sizes})

    return call


def padded_patches():
    """A box in the middle, a thin one against three faces, and an empty patch."""
    image = torch.zeros(3, 1, 52, 56, 60)
    image[0, :, 21:30, 22:33, 25:34] = torch.rand(9, 11, 9)
    image[1, :, :2, 49:, 1:8] = torch.rand(2, 7, 7)
    return image


@pytest.mark.parametrize("training", [True, False])
def test_skipping_the_padding_gives_the_dense_result_for_less_work(training):
    """In double precision, where any error in the method would stand far above rounding."""
    torch.manual_seed(0)
    fast = build_network(SETTINGS["paper"], IMAGE_CLASSES).double().train(training)
    for name, value in fast.state_dict().items():
        if name.endswith(("norm.bias", "running_mean")):
            value.normal_(0, 0.3)  # Otherwise the background is zero, and too easy.
    dense, image = deepcopy(fast), padded_patches().double()
    results, flops = [], []
    for forward, network in [(as_called(fast), fast), (dense.layers, dense)]:
        with FlopCounterMode(display=False) as counter:
            results.append(step(forward, network, image))
        flops.append(counter.get_total_flops())
    torch.testing.assert_close(*results, rtol=1e-6, atol=1e-9)
    torch.testing.assert_close(fast.state_dict(), dense.state_dict(), rtol=1e-9, atol=1e-9)
    assert flops[0] < flops[1]


@pytest.mark.parametrize("shape", [(8, 32, 8, 8, 8), (2, 40, 4, 12, 16)])
def test_winograd_gives_the_plain_convolution_and_its_gradients(shape):
    torch.manual_seed(0)
    inputs = [torch.randn(each, requires_grad=True) for each in (shape, (7, shape[1], 3, 3, 3))]
    found, expected = (
        [output, *torch.autograd.grad(output.square().sum(), inputs)]
        for output in (winograd_conv3d(*inputs), conv3d(*inputs, padding=1))
    )
    for ours, plain in zip(found, expected, strict=True):
        assert (ours - plain).abs().max() < 1e-4 * plain.std()


@pytest.mark.parametrize("recipe", ["paper", "compact"])
@pytest.mark.parametrize("depth", range(8, 33))
def test_channels_last_and_bf16_match_plain_fp32_at_every_depth(recipe, depth):
    settings = SETTINGS[recipe]
    patch = settings.patch.model_copy(update={"shape": (depth, 8, 8)})
    settings = settings.model_copy(update={"patch": patch})
    torch.manual_seed(depth)
    fast = build_network(settings, IMAGE_CLASSES)
    plain = deepcopy(fast).to(memory_format=torch.contiguous_format)
    count = 2 if recipe == "paper" else 32
    image = torch.rand(count, len(settings.windows_hu), depth, 8, 8) * torch.rand(count, 1, 1, 1, 1)
    expected_logits, expected_gradients = step(as_called(plain), plain, image)

    for bf16, logit_tolerance, least_cosine in [(False, 1e-3, 0.999), (True, 0.1, 0.85)]:
        autocast = torch.autocast("cpu", torch.bfloat16, enabled=bf16)
        logits, gradients = step(autocast(as_called(fast)), fast, image)
        torch.testing.assert_close(logits, expected_logits, rtol=0, atol=logit_tolerance)
        for found, expected in zip(gradients, expected_gradients, strict=True):
            if expected.dim() >= 4:
                assert cosine_similarity(found.flatten(), expected.flatten(), dim=0) > least_cosine
                assert found.norm() / expected.norm() == pytest.approx(1, abs=0.25)
