"""Starting a network from a trained model's weights, though its classes may differ."""

import torch
from torch import nn

from nodule_pl.image.model import ImageModel
from nodule_pl.image.networks.building import build_network


def start_from(network: nn.Module, class_names: list[str], trained: ImageModel) -> None:
    """A class that `trained` learned keeps its weights, wherever it now stands in the order."""
    old_names, old = trained.label_set.class_names, trained.network.state_dict()
    kept = [name for name in class_names if name in trained.learned_classes]
    targets, sources = ([names.index(name) for name in kept] for names in (class_names, old_names))
    # The axes that run over classes are those that grow with one class more.
    with torch.random.fork_rng(devices=[]):
        grown = build_network(trained.settings, [*old_names, "one_more"]).state_dict()
    weights = network.state_dict()
    for name, value in old.items():
        if name not in weights:
            continue
        axes = [axis for axis in range(value.dim()) if value.shape[axis] != grown[name].shape[axis]]
        if not axes:
            weights[name] = value
        elif len(axes) == 1 and value.shape[axes[0]] == len(old_names):
            weights[name].movedim(axes[0], 0)[targets] = value.movedim(axes[0], 0)[sources]
    network.load_state_dict(weights)
