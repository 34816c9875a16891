"""Writing a keyword argument as the command line would have it."""

import os
from collections.abc import Sequence
from numbers import Real

import numpy as np

from nodule_pl.errors import InputError

WHAT_TO_PASS = {
    "labeller": 'Name its class, as in "labeller._target_=my_labeller.Keywords", with each '
    'argument as "labeller.NAME=VALUE", or pass the name of its YAML file, with config_dir=.',
    "model": "Pass a Run, or the path of its folder.",
    "label_set": "Pass the path of its YAML file.",
}
ANY_SETTING = (
    "Pass a name, a number, a path or a list of them. "
    'Give each part of a setting by itself, as in "trainer.max_epochs=2".'
)


def as_setting(name: str, value: object) -> str:
    return str(_plain(name, value))


def _plain(name: str, value: object) -> object:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, str | Real):
        return value
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return [_plain(name, item) for item in value]
    from nodule_pl.runs.results import Run  # It is slow to import, and labelling does without it.

    if isinstance(value, Run):
        return str(value.path)
    kind = "a class" if isinstance(value, type) else f"an object of type {type(value).__name__}"
    raise InputError(f"{name} cannot be {kind}. {WHAT_TO_PASS.get(name, ANY_SETTING)}")
