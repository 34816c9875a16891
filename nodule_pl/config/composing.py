"""A config from settings as the command line takes them, with no Hydra app running."""

from collections.abc import Iterable
from copy import copy
from pathlib import Path
from typing import Any

from hydra import compose, initialize_config_dir
from hydra.core.config_search_path import SearchPathQuery
from hydra.core.global_hydra import GlobalHydra
from hydra.errors import HydraException
from hydra.version import VersionBase
from omegaconf import open_dict
from omegaconf.errors import OmegaConfBaseException

from nodule_pl.config.arguments import for_hydra, given_settings
from nodule_pl.config.config import Config, read_config
from nodule_pl.errors import InputError
from nodule_pl.settings import CONF


def compose_config(settings: Iterable[str], config_dir: str | Path | None = None) -> Config:
    overrides = for_hydra(list(settings))
    # The caller may be a Hydra app too.
    their_app, their_version = copy(GlobalHydra.instance()), copy(VersionBase.instance())
    GlobalHydra.instance().clear()
    try:
        with initialize_config_dir(str(CONF), version_base="1.3"):
            if config_dir:
                _also_search(Path(config_dir).expanduser().resolve())
            composed = compose("config", overrides, return_hydra_config=True)
    except (HydraException, OmegaConfBaseException) as error:
        raise InputError(short_reason(error)) from error
    finally:
        GlobalHydra.set_instance(their_app)
        VersionBase.set_instance(their_version)
    with open_dict(composed):
        choices = composed.pop("hydra").runtime.choices
    return read_config(composed, choices, given_settings(overrides))


def _also_search(folder: Path) -> None:
    """As `--config-dir` does."""
    if not folder.is_dir():
        raise InputError(f"There is no config folder at {folder}. Check the path.")
    loader: Any = GlobalHydra.instance().config_loader()
    loader.get_search_path().prepend("command-line", f"file://{folder}", SearchPathQuery("schema"))
    loader.repository.initialize_sources(loader.get_search_path())


def short_reason(error: Exception) -> str:
    return str(error).split("Config search path")[0].split("To append to your config")[0].strip()
