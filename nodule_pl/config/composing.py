"""Composing a config with no Hydra app running, and refusing a setting that has no effect."""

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
from nodule_pl.config.task_settings import (
    ANYWHERE,
    DECIDED_BY_A_MODEL,
    FILES,
    MAKING_A_MODEL,
    SETTINGS_OF,
    is_among,
)
from nodule_pl.errors import InputError
from nodule_pl.runs.settings import BUILT_IN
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


def refuse_unused(config: Config) -> None:
    # A config file can set these too.
    for name in [*config.given, *(name for name in [*FILES, "reports"] if getattr(config, name))]:
        if not is_among(name, [*ANYWHERE, *SETTINGS_OF[config.task]]):
            raise InputError(f"task={config.task} does not use {name}. {_where_it_belongs(name)}")
    for name in [*config.given, *_set_by_overlay(config)]:
        if overruling := _overruled_by(config, name):
            raise InputError(f"With {overruling}, {name} would have no effect. Leave one out.")


def _set_by_overlay(config: Config) -> list[str]:
    """The image model's settings that differ from the recipe's, in an experiment of the user's."""
    recipe = CONF / "recipe" / f"{config.recipe}.yaml"
    if config.experiment.name in BUILT_IN or not recipe.exists():
        return []
    usual = dict(compose_config([f"recipe={config.recipe}"]).image)
    changed = [name for name, value in config.image if value != usual[name]]
    return [name if name == "network" else f"image.{name}" for name in changed]


def _where_it_belongs(name: str) -> str:
    if tasks := [f"task={task}" for task, used in SETTINGS_OF.items() if is_among(name, used)]:
        return f"It is a setting of {', '.join(tasks)}."
    if name == "language":
        return "The reports' language is data.language, in task=train and task=label."
    return "No task does."


def _overruled_by(config: Config, name: str) -> str:
    decided = DECIDED_BY_A_MODEL.get(config.task, MAKING_A_MODEL)
    if config.model and name != "attributes.parser" and is_among(name, decided):
        return "model="
    if config.labeller and name in ("text_model", "text.lexicon", "attribute_model"):
        return "labeller="
    if name == "image.beta" and "beta" not in config.image.loss:
        return "this loss"
    if name.startswith("wandb.") and config.tracking.logger and config.wandb.mode != "disabled":
        return "this logger"
    if config.data.root and name.startswith("data.synthetic"):
        return "data.root="
    reads_only_text = config.task in ("label", "train_text")
    if reads_only_text and name == "data.extra_root" and not config.data.root:
        return "no data.root="
    return ""
