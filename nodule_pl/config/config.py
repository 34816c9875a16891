"""Hydra's config as checked, typed values."""

import re
from collections.abc import Iterable, Mapping
from glob import glob
from math import prod
from pathlib import Path
from typing import Annotated, Any, Literal, cast

from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException
from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt, ValidationError

from nodule_pl.components import TARGET, Component
from nodule_pl.config.task_settings import SETTINGS_OF
from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.labels.label_set import LabelSet, read_label_set
from nodule_pl.labels.lung import LUNG_NODULE
from nodule_pl.locating.settings import LocateSettings
from nodule_pl.outputs import Outputs
from nodule_pl.permissions import keep_private
from nodule_pl.runs.settings import (
    CompareSettings,
    EvaluateSettings,
    Experiment,
    ReviewSettings,
    StudySettings,
)
from nodule_pl.sources.lidc.settings import LidcSettings
from nodule_pl.sources.synthetic.settings import ExampleSettings, SyntheticSettings
from nodule_pl.tables.format import TableFormat
from nodule_pl.text.reading.lexicon import Language
from nodule_pl.training.settings import Tracking, WandbSettings

# A shell does not always expand the tilde in `name=~/path`.
UserPath = Annotated[Path, AfterValidator(Path.expanduser)]
SMALL_BATCH_VOXELS = 200_000
WITHOUT_TORCH = ["compare", "review", "import_lidc", "example_export"]
SHIPPED, SHIPPED_FOLDER = Path("shipped"), Path(__file__).parents[1] / "image" / "shipped"


class DataSettings(TableFormat):
    root: UserPath | None
    extra_root: UserPath | None
    label_set: LabelSet = Field(LUNG_NODULE, exclude=True)
    language: Language
    synthetic: SyntheticSettings
    folds: int | None = Field(ge=2, le=100)
    fold: NonNegativeInt | None

    def chosen_fold(self) -> tuple[int, int] | None:
        """Its number, and how many there are."""
        if self.folds is None and self.fold is None:
            return None
        if self.folds is None:
            raise InputError(f"data.fold={self.fold} needs data.folds=, as in data.folds=5.")
        if self.fold is None or self.fold >= self.folds:
            raise InputError(
                f"data.folds={self.folds} needs data.fold=, from 0 to {self.folds - 1}. "
                f"To run them all, add -m and 'data.fold=range({self.folds})'."
            )
        return self.fold, self.folds


class Config(StudySettings):
    task: Literal[*SETTINGS_OF]  # type: ignore[valid-type]
    experiment: Experiment
    seed: int = Field(ge=0, lt=2**32)
    train_fraction: float = Field(gt=0, le=1)
    threads: PositiveInt | None
    output_dir: UserPath
    cache_dir: Annotated[UserPath, AfterValidator(keep_private)]
    trust_code: bool
    model: UserPath | None
    input: UserPath | None
    output: UserPath | None
    reports: UserPath | None
    export: list[Literal["dicom", "slicer"]]
    data: DataSettings
    lidc: LidcSettings
    locate: LocateSettings
    example: ExampleSettings
    compare: CompareSettings
    evaluate: EvaluateSettings
    review: ReviewSettings
    wandb: WandbSettings
    logger: Component
    # The option that was chosen in each config group.
    choices: dict[str, str | None]

    # The names of the settings on the command line.
    given: tuple[str, ...] = Field((), exclude=True)
    searching: bool = Field(False, exclude=True)

    def study_settings(self) -> StudySettings:
        shared = {name: getattr(self, name) for name in StudySettings.model_fields}
        attributes = self.attributes.with_builtin_files()
        shared |= {"language": self.data.language, "attributes": attributes}
        if not (self.label_set.in_lung or self.start or "image.patch.recentre_mm" in self.given):
            # Recentring looks for something bright in the dark.
            patch = self.image.patch.model_copy(update={"recentre_mm": 0})
            shared["image"] = self.image.model_copy(update={"patch": patch})
        return StudySettings.model_validate(shared)

    @property
    def tracking(self) -> Tracking:
        is_wandb = self.logger[TARGET].endswith("WandbLogger")
        if is_wandb and len(self.logger) > 1:
            raise InputError("W&B takes its settings from wandb.*, and none from logger.*.")
        return Tracking(**dict(self.wandb), logger=None if is_wandb else self.logger)

    @property
    def torch_threads(self) -> int | None:
        """The default network's operations are so short that waking a second thread loses time."""
        image = self.image
        is_default = image.network[TARGET].endswith(".PolarNetwork") and self.model is None
        is_small = image.optimiser.batch_size * prod(image.patch.shape) <= SMALL_BATCH_VOXELS
        return self.threads or (1 if self.task == "train" and is_default and is_small else None)

    @property
    def needs_torch(self) -> bool:
        """From the start. Importing it takes longer than some tasks do."""
        by_rules = self.text_model in ("rules", "hybrid") and not (self.model or self.data.root)
        return not (self.task in WITHOUT_TORCH or (self.task == "label" and by_rules))

    @property
    def names_a_label_set(self) -> bool:
        return "label_set" in self.given or self.label_set != LUNG_NODULE

    def with_label_set(self, label_set: LabelSet) -> "Config":
        data = self.data.model_copy(update={"label_set": label_set})
        return self.model_copy(update={"label_set": label_set, "data": data})

    @property
    def outputs(self) -> Outputs:
        return Outputs(self.task)

    def needs(self, name: str, example: str) -> Path:
        """A path that this task cannot do without."""
        path: Path | None = getattr(self, name)
        if path is None:
            raise InputError(f"task={self.task} needs {name}=, as in {name}={example}.")
        return path

    def model_file(self, name: str) -> Path:
        """`model` may be a run's folder, or the file itself."""
        return _file_in(self.needs("model", "RUN"), name)

    def model_files(self, name: str) -> list[Path]:
        """`model` may also list several, as `[A,B]` or `A,B`, each perhaps with wildcards.

        With none, it is the shipped one.
        """
        model = self.model or SHIPPED_FOLDER
        if model.exists():
            return [_file_in(model, name)]
        listed = re.sub(r"^\[(.*)\]$", r"\1", str(model)).split(",")
        paths = [Path(entry.strip(" '\"")).expanduser() for entry in listed]
        runs = [run for path in paths for run in _matching(path, name)]
        return list(dict.fromkeys(_file_in(run, name).resolve() for run in runs))

    def output_file(self, example: str, *other_suffixes: str) -> Path:
        output = self.needs("output", example)
        others = "".join(f" or {Path(example).with_suffix(suffix)}" for suffix in other_suffixes)
        if output.is_dir() or output.suffix.lower() not in (Path(example).suffix, *other_suffixes):
            raise InputError(f"output={output} does not name such a file as {example}{others}.")
        if self.input and self.input.exists() and output.exists() and output.samefile(self.input):
            raise InputError(f"output={output} would overwrite the input. Name another file.")
        self.outputs.refuse_if_taken(output)
        return output


def _matching(pattern: Path, name: str) -> list[Path]:
    found = [] if pattern.exists() else sorted(map(Path, glob(str(pattern))))  # noqa: PTH207
    found = [run for run in found if run.is_dir() or run.suffix == ".pt"]
    finished = [run for run in found if run.is_file() or (run / name).is_file()]
    if found and not finished:
        raise InputError(f"{pattern} matches no finished run with a {name}. Finish one first.")
    for run in sorted({*found} - {*finished}):
        say(f"Skipped {run}, which is unfinished: it has no {name}.")
    return finished or [pattern]


def _file_in(model: Path, name: str) -> Path:
    file = model if model.is_file() else model / name
    if model == SHIPPED and not file.is_file():
        file = SHIPPED_FOLDER / name
    if not (file.is_file() or model.exists()):
        raise InputError(
            f"There is no {model}. Name a model, or the run folder that training printed."
        )
    if not file.is_file():
        raise InputError(f"{model} holds no {name}. Name the run folder that training printed.")
    return file


def read_config(
    composed: DictConfig, choices: Mapping[str, str | None], given: Iterable[str] = ()
) -> Config:
    # A config group of the user's own is no setting: it only holds some.
    holders = {*choices} - {*composed} - {"patch", "augmentation"}
    chosen = {group: option for group, option in choices.items() if not group.startswith("hydra")}
    try:
        values = cast(dict[str, Any], OmegaConf.to_container(composed, resolve=True))
        config = Config.model_validate(_arranged(values, chosen))
    except OmegaConfBaseException as error:
        raise InputError(str(error)) from error
    except ValidationError as error:
        lines = [
            f"{'.'.join(map(str, fault['loc']))}={str(fault['input'])[:60]}: {fault['msg']}."
            for fault in error.errors()
        ]
        raise InputError("\n".join(lines)) from error
    return config.model_copy(update={"given": tuple(name for name in given if name not in holders)})


def _arranged(values: dict[str, Any], choices: dict[str, str | None]) -> dict[str, Any]:
    """Hydra puts a group's file under the group's name. This moves each to where it is used."""
    image = values["image"]
    for group in ("network", "loss", "patch", "augmentation"):
        image[group] = values.pop(group, {}) | image.get(group, {})
    if baseline := values.pop("baseline", None):
        named = {choices["baseline"]: baseline} if TARGET in baseline else baseline
        values["baselines"]["others"] = named
    if isinstance(name := values.get("labeller"), str):  # Hydra has found no such config group.
        raise InputError(
            f"There is no labeller/{name}.yaml. Add --config-dir with the folder that holds it, "
            "or name a class as in labeller._target_=my_module.MyClass."
        )
    experiment = values.get("experiment")
    described = experiment if isinstance(experiment, dict) else {}
    # An overlay that extends a built-in experiment finds that one's keys at the top.
    inherited = {key: values.pop(key) for key in ("title", "sources") if key in values}
    values["experiment"] = inherited | described | {"name": choices["experiment"]}
    values["label_set"] = values["data"]["label_set"] = read_label_set(str(values["label_set"]))
    return values | {"choices": choices}
