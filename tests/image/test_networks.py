import pytest
import torch
from torch import nn
from torch.utils.flop_counter import FlopCounterMode

from nodule_pl.image.networks.blocks import guarded_conv3d
from nodule_pl.image.networks.building import build_network
from nodule_pl.labels.lung import IMAGE_CLASSES
from tests.helpers import config_for


def test_the_paper_recipe_builds_table_one():
    settings = config_for("recipe=paper").image
    network = build_network(settings, IMAGE_CLASSES).to("meta")
    features, shapes = torch.empty(1, 1, *settings.patch.shape, device="meta"), {}
    with FlopCounterMode(display=False) as counter:
        for name, layer in network.layers.named_children():
            features = layer(features)
            shapes[name] = tuple(features.shape[1:])
    assert shapes == {
        "conv1": (8, 96, 128, 128),
        "pool1": (8, 48, 64, 64),
        "conv2": (32, 48, 64, 64),
        "pool2": (32, 24, 32, 32),
        "conv3": (64, 24, 32, 32),
        "conv4": (256, 24, 32, 32),
        "avg_pool": (256,),
        "fc1": (512,),
        "fc2": (11,),
    }
    widths = [layer.out_channels for layer in network.modules() if isinstance(layer, nn.Conv3d)]
    assert widths == [8, 8, 32, 32, 64, 64, 128, 256]
    assert sum(each.numel() for each in network.parameters()) == pytest.approx(1.45e6, rel=0.01)
    assert counter.get_total_flops() == pytest.approx(82e9, rel=0.01)


def test_the_paper_recipe_has_the_papers_settings():
    config = config_for("recipe=paper")
    image, text = config.image, config.text
    assert (image.optimiser.learning_rate, image.optimiser.batch_size) == (1e-4, 16)
    assert (image.beta, image.network["dropout"], image.windows_hu) == (0.8, 0.5, [(-1800, 600)])
    table_three = [
        (each.vectors, each.optimiser.learning_rate, each.optimiser.batch_size, each.units)
        for each in (text.cnn, text.han, text.han_sa)
    ]
    assert table_three == [
        ("random", 1e-4, 8, 512),
        ("static", 1e-3, 8, 128),
        ("static", 1e-2, 64, 64),
    ]
    assert (text.han.attention_units, text.han_sa.attention_units) == (256, 128)
    assert (text.vocabulary.max_size, text.vocabulary.dimensions) == (32000, 256)
    assert config.text_model == "han_sa"
    assert config.labels.silence_weight == 0


@pytest.mark.parametrize(
    ("depth", "stride", "dtype"),
    [(2, 1, torch.float32), (4, 2, torch.float32), (4, 1, torch.bfloat16)],
)
def test_a_depth_of_two_never_runs_in_bf16(depth, stride, dtype):
    torch.manual_seed(0)
    weight, features = torch.randn(8, 8, 3, 3, 3, requires_grad=True), torch.rand(2, 8, depth, 6, 6)
    options = {"padding": 1, "stride": (stride, 1, 1)}
    (expected,) = torch.autograd.grad(
        nn.functional.conv3d(features, weight, **options).sum(), weight
    )
    with torch.autocast("cpu", torch.bfloat16):
        output = guarded_conv3d(features, weight, **options)
    assert output.dtype == dtype
    torch.testing.assert_close(
        torch.autograd.grad(output.sum(), weight)[0], expected, rtol=0.03, atol=0
    )
