"""Hydra's config as checked, typed values."""

import re
from collections.abc import Iterable
from glob import glob
from pathlib import Path
from typing import Annotated, Literal

from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException
from pydantic import AfterValidator, Field, PositiveInt, ValidationError

from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.outputs import Outputs
from nodule_pl.runs.settings import CompareSettings, Language, ReviewSettings, StudySettings
from nodule_pl.sources.lidc.settings import LidcSettings
from nodule_pl.sources.synthetic.settings import SyntheticSettings
from nodule_pl.tables.format import TableFormat
from nodule_pl.training.settings import WandbSettings

# A shell does not always expand the tilde in `name=~/path`.
UserPath = Annotated[Path, AfterValidator(Path.expanduser)]


class DataSettings(TableFormat):
    root: UserPath | None
    extra_root: UserPath | None
    language: Language
    synthetic: SyntheticSettings


class Config(StudySettings):
    task: Literal[
        "train",
        "predict",
        "compare",
        "label",
        "train_text",
        "check",
        "import_lidc",
        "attributes",
        "train_attributes",
    ]
    experiment: str
    seed: int = Field(ge=0, lt=2**32)
    train_fraction: float = Field(gt=0, le=1)
    threads: PositiveInt | None
    output_dir: UserPath
    cache_dir: UserPath
    model: UserPath | None
    input: UserPath | None
    output: UserPath | None
    data: DataSettings
    lidc: LidcSettings
    compare: CompareSettings
    review: ReviewSettings
    wandb: WandbSettings

    # The names of the settings on the command line.
    given: tuple[str, ...] = Field((), exclude=True)

    def study_settings(self) -> StudySettings:
        shared = {name: getattr(self, name) for name in StudySettings.model_fields}
        attributes = self.attributes.with_builtin_files()
        shared |= {"language": self.data.language, "attributes": attributes}
        return StudySettings.model_validate(shared)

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
        """`model` may also list several, as `[A,B]` or `A,B`, each perhaps with wildcards."""
        model = self.needs("model", "RUN")
        if model.exists():
            return [self.model_file(name)]
        listed = re.sub(r"^\[(.*)\]$", r"\1", str(model)).split(",")
        paths = [Path(each.strip(" '\"")).expanduser() for each in listed]
        runs = [run for path in paths for run in _matching(path, name)]
        return list(dict.fromkeys(_file_in(run, name).resolve() for run in runs))

    def output_file(self, example: str) -> Path:
        output = self.needs("output", example)
        if output.is_dir() or output.suffix.lower() != Path(example).suffix:
            raise InputError(f"output={output} does not name such a file as {example}.")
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
    if not file.is_file():
        raise InputError(f"{model} holds no {name}. Name the run folder that training printed.")
    return file


def read_config(composed: DictConfig, given: Iterable[str] = ()) -> Config:
    try:
        config = Config.model_validate(OmegaConf.to_container(composed, resolve=True))
    except OmegaConfBaseException as error:
        raise InputError(str(error)) from error
    except ValidationError as error:
        lines = [
            f"{'.'.join(map(str, fault['loc']))}={str(fault['input'])[:60]}: {fault['msg']}."
            for fault in error.errors()
        ]
        raise InputError("\n".join(lines)) from error
    return config.model_copy(update={"given": tuple(given)})
