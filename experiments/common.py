"""The product's settings, for scripts that call it as a library."""

from hydra import compose, initialize_config_dir

from nodule_pl.tasks.arguments import for_hydra
from nodule_pl.tasks.cli import CONF
from nodule_pl.tasks.config import Config, read_config


def config_for(*overrides: str) -> Config:
    with initialize_config_dir(str(CONF), version_base="1.3"):
        return read_config(compose("config", for_hydra(list(overrides))))
