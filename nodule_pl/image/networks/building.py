"""Building the network that a config names, calling it, and deciding whether a file's may be."""

import inspect
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

from nodule_pl.components import TARGET, build, locate, parameters_of, targets_in
from nodule_pl.errors import InputError
from nodule_pl.image import shells
from nodule_pl.image.settings import ModelSettings
from nodule_pl.training.batches import Batch

OURS = {
    "polar": "nodule_pl.image.networks.polar.PolarNetwork",
    "committee": "nodule_pl.image.networks.committee.Committee",
    "compact": "nodule_pl.image.networks.compact.CompactNetwork",
    "table_one": "nodule_pl.image.networks.table_one.TableOneNetwork",
}
# MONAI's networks, and its transforms that only change intensities. Others may touch files.
MONAIS = re.compile(r"monai\.networks\.nets(\.\w+){1,2}|monai\.transforms(\.\w+){1,3}")
HARMLESS_MODULES = ("monai.networks.nets.", "monai.transforms.intensity.")
FURTHER_INPUTS = ["spacing_mm", "diameter_mm", "shells"]


def build_network(settings: ModelSettings, class_names: list[str]) -> nn.Module:
    channels, classes = len(settings.windows_hu), len(class_names)
    network = build(
        settings.network,
        in_channels=channels,
        out_channels=classes,
        class_names=class_names,
        patch_shape=settings.patch.shape,
        # MONAI's other names for the same.
        spatial_dims=3,
        n_input_channels=channels,
        num_classes=classes,
    )
    if not isinstance(network, nn.Module):
        raise InputError(f"{settings.network[TARGET]} is no torch.nn.Module. Name a network.")
    return network


def image_logits(network: nn.Module, batch: Batch) -> Tensor:
    """A network gets the image, and whichever of `FURTHER_INPUTS` its `forward` names."""
    return network(
        batch["image"], **{name: batch[name] for name in _asks_for(type(network).forward)}
    )


def check_network(settings: ModelSettings, class_names: list[str]) -> None:
    """Refuse, before anything slow, a network that cannot take these patches to these classes."""
    name, shape = settings.network[TARGET], (2, len(settings.windows_hu), *settings.patch.shape)
    with torch.random.fork_rng(devices=[]), torch.no_grad():
        network = build_network(settings, class_names).eval()
        if name in OURS.values():
            return
        sizes = {"spacing_mm": torch.ones(2, 3), "diameter_mm": torch.full((2,), 10.0)}
        sizes["shells"] = torch.rand(2, *shells.SHAPE)
        try:
            logits = image_logits(network, {"image": torch.rand(shape), **sizes})
        except (RuntimeError, TypeError, ValueError) as error:
            raise InputError(
                f"{name} fails on a batch of shape {shape}: {str(error).splitlines()[0]} "
                "Change the network, image.patch.shape or image.windows_hu."
            ) from error
    found = tuple(logits.shape) if isinstance(logits, Tensor) else type(logits).__name__
    if found != (2, len(class_names)):
        raise InputError(
            f"{name} returns {found} for 2 patches and {len(class_names)} classes. "
            "Return one logit for each, taking their number from the argument out_channels."
        )


def foreign_code(settings: ModelSettings) -> str | None:
    """The first target that is neither ours nor harmlessly MONAI's. It is not imported."""
    components = [settings.network, *settings.transforms.values()]
    for component in components:
        if not _is_plain({key: value for key, value in component.items() if key != TARGET}):
            return next(targets_in([*component.values()]), str(component[TARGET]))
    return next((name for name in targets_in(components) if not _is_known(name)), None)


def _is_plain(value: Any) -> bool:
    """Hydra acts on keys such as `_args_`, and on interpolations."""
    if isinstance(value, Mapping):
        return all(not str(key).startswith("_") and _is_plain(item) for key, item in value.items())
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return "${" not in str(value)


def _is_known(name: str) -> bool:
    if not MONAIS.fullmatch(name):
        return name in OURS.values()
    target = locate(name)
    if inspect.isclass(target):
        return target.__module__.startswith(HARMLESS_MODULES)
    return bool(re.fullmatch(r"monai\.networks\.nets(\.resnet)?\.resnet\d+", name))


@cache
def _asks_for(forward: Callable[..., Tensor]) -> list[str]:
    return [name for name in FURTHER_INPUTS if name in parameters_of(forward)]
