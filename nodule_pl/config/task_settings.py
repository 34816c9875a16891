"""Refusing a setting that the task would not use."""

from nodule_pl.config.composing import compose_config
from nodule_pl.config.config import Config
from nodule_pl.errors import InputError
from nodule_pl.runs.experiments import BUILT_IN
from nodule_pl.settings import CONF

# Facts about the machine, which one script may pass to every command.
ANYWHERE = ["task", "threads", "output_dir", "cache_dir", "wandb", "logger", "trainer.accelerator"]
TABLES = ["data.columns", "data.encoding"]
COHORT = [*TABLES, "data.root", "data.extra_root", "data.dicom_ids", "data.language"]
READER = ["recipe", "text_model", "text"]
DETECTOR = [
    *["recipe", "attribute_model", "attributes.parser", "attributes.builtin_sentences"],
    *["attributes.added_builtin_sentences", "attributes.dimensions", "attributes.network"],
    *["attributes.optimiser", "attributes.epochs", "attributes.patience"],
]
STUDY = [*COHORT, *READER, *DETECTOR, "data.synthetic", "labels", "image", "baselines", "trainer"]
STUDY += ["label_set", "network", "patch", "augmentation", "loss", "callbacks", "baseline"]
STUDY += ["data.folds"]
RUN = [*STUDY, "experiment", "seed", "train_fraction", "model", "trust_code", "data.fold"]
RUN += ["evaluate.other_hospitals"]
FILES = ["model", "input", "output"]
OWN_TERMS = ["attributes.vocabulary", "data.language"]
LOCATING = [*TABLES, "input", "output", "data.language", "text.lexicon", "review.reports"]
SEARCHING = ["locate.detector", "locate.workers", "trainer.devices"]
LOCATING += [*SEARCHING, "model", "locate.min_confidence", "locate.candidates"]
LOCATING += ["locate.shards", "locate.shard"]
SCORING = [*FILES, *TABLES, "trust_code", "trainer.devices", "evaluate.other_hospitals"]
EVALUATING = ["model", "output", *TABLES, "data.root", "data.dicom_ids", "data.language"]
EVALUATING += ["trust_code", "trainer.devices", "evaluate", "compare.by", "compare.examples"]
REVIEWING = [*TABLES, "data.root", "data.language", "label_set", "text.lexicon", "model"]
SETTINGS_OF = {
    "train": RUN,
    "check": [*RUN, "review.nodules"],
    "review": [*REVIEWING, "review.port", "review.sample"],
    "compare": [*STUDY, "compare"],
    "predict": [*SCORING, *SEARCHING, "review.nodules", "locate.min_chance", "export"],
    "calibrate": [*SCORING, "labels.min_per_value"],
    "evaluate": EVALUATING,
    "label": [*FILES, *COHORT, *READER, *DETECTOR, "seed", "label_set", "review.reports"],
    "train_text": [*COHORT, *READER, "seed"],
    "attributes": [*FILES, *DETECTOR, *OWN_TERMS, "seed"],
    "train_attributes": ["input", *DETECTOR, *OWN_TERMS, "attributes.vectors", "seed"],
    "locate": [*LOCATING, "data.dicom_ids"],
    "import_pacs": [*LOCATING, "reports", "data.dicom_ids"],
    "example_export": ["output", "example", "data.language"],
    "import_lidc": ["input", "output", "lidc"],
}
# What only the making of a text model or a detector uses.
MAKING_A_MODEL = [*READER, *DETECTOR, "seed", "data.root", "data.extra_root", "data.dicom_ids"]
MAKING_A_MODEL += ["label_set"]
# What fine-tuning takes from the model.
IN_A_MODEL = [
    "network",
    "patch",
    "image.patch",
    "image.windows_hu",
    "image.transforms",
    "image.average_flips",
]


def refuse_unused(config: Config) -> None:
    # A config file can set these too.
    for name in [*config.given, *(name for name in [*FILES, "reports"] if getattr(config, name))]:
        if not is_among(name, [*ANYWHERE, *SETTINGS_OF[config.task]]):
            raise InputError(f"task={config.task} does not use {name}. {_where_it_belongs(name)}")
    for name in [*config.given, *_set_by_overlay(config)]:
        if overruling := _overruled_by(config, name):
            raise InputError(f"With {overruling}, {name} would have no effect. Leave one out.")


def is_among(name: str, settings: list[str]) -> bool:
    """A group stands for its members, and they for it."""
    return any(
        f"{name}.".startswith(f"{setting}.") or setting.startswith(f"{name}.")
        for setting in settings
    )


def _set_by_overlay(config: Config) -> list[str]:
    """The image model's settings that differ from the recipe's, in an experiment of the user's."""
    if (
        config.experiment.name in BUILT_IN
        or not (CONF / "recipe" / f"{config.recipe}.yaml").exists()
    ):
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
    decided = IN_A_MODEL if config.task in ("train", "check") else MAKING_A_MODEL
    if config.task == "evaluate":  # Its cohort makes no model.
        decided = []
    if config.task == "review":  # Its cohort and label set are what is reviewed.
        decided = ["text"]
    if config.model and name != "attributes.parser" and is_among(name, decided):
        return "model="
    if name == "image.beta" and "beta" not in config.image.loss:
        return "this loss"
    if name.startswith("wandb.") and config.tracking.logger and config.wandb.mode != "disabled":
        return "this logger"
    if config.data.root and name.startswith("data.synthetic"):
        return "data.root="
    if (
        config.task in ("label", "train_text")
        and name == "data.extra_root"
        and not config.data.root
    ):
        return "no data.root="
    return ""
