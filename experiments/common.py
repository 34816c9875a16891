"""What the experiments' scripts share."""

from nodule_pl.config.composing import compose_config
from nodule_pl.config.config import Config


def config_for(*overrides: str) -> Config:
    return compose_config(overrides)
