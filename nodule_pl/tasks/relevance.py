"""Refusing a setting that the task would not use."""

import re
from collections.abc import Iterable

from nodule_pl.errors import InputError
from nodule_pl.tasks.config import Config

# Facts about the machine, which one script may pass to every command.
ANYWHERE = ["task", "threads", "output_dir", "cache_dir", "wandb", "trainer.accelerator"]
TABLES = ["data.columns", "data.encoding"]
COHORT = [*TABLES, "data.root", "data.extra_root", "data.dicom_ids", "data.language"]
JAPANESE = ["recipe", "text_model", "text"]
ENGLISH = [
    *["recipe", "attribute_model", "attributes.parser", "attributes.builtin_sentences"],
    *["attributes.added_builtin_sentences", "attributes.dimensions", "attributes.network"],
    *["attributes.optimiser", "attributes.epochs", "attributes.patience"],
]
STUDY = [*COHORT, *JAPANESE, *ENGLISH, "data.synthetic", "labels", "image", "baselines", "trainer"]
RUN = [*STUDY, "experiment", "seed", "train_fraction"]
FILES = ["model", "input", "output"]
OWN_TERMS = ["attributes.vocabulary", "data.language"]
SETTINGS_OF = {
    "train": RUN,
    "check": [*RUN, "review.nodules"],
    "compare": [*STUDY, "compare"],
    "predict": [*FILES, *TABLES, "review.nodules", "trainer.devices"],
    "label": [*FILES, *COHORT, *JAPANESE, *ENGLISH, "seed", "review.reports"],
    "train_text": [*COHORT, *JAPANESE, "seed"],
    "attributes": [*FILES, *ENGLISH, *OWN_TERMS, "seed"],
    "train_attributes": ["input", *ENGLISH, *OWN_TERMS, "attributes.vectors", "seed"],
    "import_lidc": ["input", "output", "lidc"],
}
# What only the making of a text model or a detector uses.
MAKING_A_MODEL = [*JAPANESE, *ENGLISH, "seed", "data.root", "data.extra_root", "data.dicom_ids"]


def given_settings(overrides: Iterable[str]) -> list[str]:
    """The names of those that were given a value."""
    parts = (re.fullmatch(r"\+*([\w.]+)=(.*)", override, re.DOTALL) for override in overrides)
    return [part[1] for part in parts if part and part[2] != "null"]


def refuse_unused(config: Config) -> None:
    # A config file can set these too.
    for name in [*config.given, *(name for name in FILES if getattr(config, name))]:
        if not is_among(name, [*ANYWHERE, *SETTINGS_OF[config.task]]):
            raise InputError(f"task={config.task} does not use {name}. {_where_it_belongs(name)}")
        if overruling := _overruled_by(config, name):
            raise InputError(f"With {overruling}, {name} would have no effect. Leave one out.")


def is_among(name: str, settings: list[str]) -> bool:
    """A group stands for its members, and they for it."""
    return any(
        f"{name}.".startswith(f"{setting}.") or setting.startswith(f"{name}.")
        for setting in settings
    )


def _where_it_belongs(name: str) -> str:
    if tasks := [f"task={task}" for task, used in SETTINGS_OF.items() if is_among(name, used)]:
        return f"It is a setting of {', '.join(tasks)}."
    if name == "language":
        return "The reports' language is data.language, in task=train and task=label."
    return "No task does."


def _overruled_by(config: Config, name: str) -> str:
    if config.model and name != "attributes.parser" and is_among(name, MAKING_A_MODEL):
        return "model="
    if config.data.root and name.startswith("data.synthetic"):
        return "data.root="
    if (
        config.task in ("label", "train_text")
        and name == "data.extra_root"
        and not config.data.root
    ):
        return "no data.root="
    if config.task == "label" and config.data.language == "en" and name == "data.root":
        return "data.language=en"
    return ""
