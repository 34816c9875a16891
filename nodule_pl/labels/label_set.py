"""A set of report labels and image classes, with the evidence between them."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

import pandas as pd
import yaml
from pydantic import Field, StringConstraints, ValidationError, model_validator

from nodule_pl.errors import InputError
from nodule_pl.settings import Settings

BUILT_IN = "lung_nodule"
# These name other columns of the tables that we read and write.
RESERVED = re.compile(
    r"(nodule|patient|report)_id|[xyz]_(lps|ras|index)|seen_.*|table_.*|.*_(weight|confidence)|"
    r"image|series|split|location|diameter_mm|mask|ruler|text|status|baseline|match|index"
)
Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class ImageClass(Settings):
    """A finding on the image, and the report labels that affirm and deny it, if any do."""

    affirmed_by: str | None = None
    denied_by: tuple[str, ...] = ()
    words: tuple[Word, ...] = ()
    denying_words: tuple[Word, ...] = ()


class LabelSet(Settings):
    organ: str | None = None
    labels: list[str] = []  # noqa: RUF012
    classes: dict[str, ImageClass] = Field(min_length=1)
    exclusive: list[list[str]] = []  # noqa: RUF012

    @model_validator(mode="after")
    def _names_fit(self) -> Self:
        for name in self.classes:
            if not re.fullmatch(r"\w+", name) or name != name.lower() or RESERVED.fullmatch(name):
                raise ValueError(f"{name!r} cannot name a class. Use a new word, in lower case")
        if unknown := {name for group in self.exclusive for name in group} - {*self.classes}:
            raise ValueError(f"exclusive names {min(unknown)}, which is not a class")
        for name, finding in self.classes.items():
            named = {*filter(None, [finding.affirmed_by]), *finding.denied_by}
            if unknown := named - {*self.labels}:
                raise ValueError(f"{name} names {min(unknown)}, which is not among the labels")
        return self

    @property
    def class_names(self) -> list[str]:
        return list(self.classes)

    @property
    def in_lung(self) -> bool:
        return self.organ == "lung"

    @property
    def lung_labels(self) -> list[str]:
        """Those that the built-in labellers read: all 16, or none."""
        built_in = read_label_set(BUILT_IN).labels
        return built_in if {*built_in} <= {*self.labels} else []

    @property
    def own_labels(self) -> list[str]:
        return [label for label in self.labels if label not in self.lung_labels]

    @property
    def labels_as_read(self) -> list[str]:
        """In the order in which a labeller gives them."""
        return [*self.lung_labels, *self.own_labels]

    @property
    def present_only(self) -> list[str]:
        """The classes that no label denies, to which reports alone give no negative example."""
        findings = self.classes.items()
        return [name for name, found in findings if found.affirmed_by and not found.denied_by]

    @property
    def exclusive_labels(self) -> list[list[str]]:
        """A lesion has at most one label of each of these lists."""
        groups = [
            [label for name in group if (label := self.classes[name].affirmed_by)]
            for group in self.exclusive
        ]
        pairs = [[f"{name}_present", f"{name}_absent"] for name in self.classes]
        return [*groups, *(pair for pair in pairs if {*pair} <= {*self.labels})]

    def to_classes(self, report_labels: pd.DataFrame) -> pd.DataFrame:
        """Map rows of labels to classes: 1, 0, or NaN where unstated or stated both ways."""
        stated = report_labels[self.labels] == 1
        affirmed, denied = self._evidence(stated)
        for group in self.exclusive:
            for name in group:
                denied[name] |= affirmed[group].drop(columns=name).any(axis=1)
        table = affirmed.astype(float).where(affirmed != denied)
        for group in self.exclusive:
            # Two of a group contradict each other, so they do not rule out the rest either.
            table.loc[affirmed[group].sum(axis=1) > 1, group] = float("nan")
        return table

    def to_confidences(self, label_scores: pd.DataFrame, classes: pd.DataFrame) -> pd.DataFrame:
        """For each known class, the score of the report label that decided it."""
        confidences = pd.DataFrame(float("nan"), classes.index, self.class_names)
        for name, finding in self.classes.items():
            if finding.affirmed_by:
                score, denials = label_scores[finding.affirmed_by], [*finding.denied_by]
                against = label_scores[denials].max(axis=1) if denials else 1 - score
                confidences[name] = score.where(classes[name] == 1, against)
        return confidences.where(classes.notna())

    def _evidence(self, stated: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
        affirmed, denied = (pd.DataFrame(False, stated.index, self.class_names) for _ in range(2))
        for name, finding in self.classes.items():
            if finding.affirmed_by:
                affirmed[name] = stated[finding.affirmed_by]
            denied[name] = stated[[*finding.denied_by]].any(axis=1)
        return affirmed, denied


def read_label_set(source: str | Path) -> LabelSet:
    """`lung_nodule`, or the path of a YAML file."""
    return _built_in() if str(source) == BUILT_IN else _read(Path(source).expanduser())


@cache
def _built_in() -> LabelSet:
    return _read(Path(__file__).with_name(f"{BUILT_IN}.yaml"))


def _read(path: Path) -> LabelSet:
    if not path.is_file():
        raise InputError(f"There is no label set at {path}. Name a YAML file, or {BUILT_IN}.")
    try:
        return LabelSet.model_validate(_expanded(yaml.safe_load(path.read_bytes())))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise InputError(f"{path}: {place and place + ': '}{fault['msg']}.") from error
    except (yaml.YAMLError, ValueError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path} is not a label set ({error}). Give `classes:` with a mapping for each, "
            "and save it as UTF-8."
        ) from error


def _expanded(written: dict[str, Any]) -> dict[str, Any]:
    """With what `extends` names, and two labels for each class that reports are read for."""
    if (parent := written.pop("extends", None)) not in (None, BUILT_IN):
        raise ValueError(f"it can extend only {BUILT_IN}")
    base = _built_in().model_dump() if parent else {"labels": [], "classes": {}, "exclusive": []}
    labels, classes = [*base["labels"], *written.pop("labels", [])], base["classes"]
    for name, given in written.pop("classes", {}).items():
        if name in classes:
            raise ValueError(f"{parent} already has the class {name}")
        classes[name] = finding = dict(given or {})
        reported = finding.pop("in_reports", False) or finding.keys() & {"words", "denying_words"}
        if reported and "affirmed_by" not in finding:
            finding |= {"affirmed_by": f"{name}_present", "denied_by": [f"{name}_absent"]}
            labels += [f"{name}_present", f"{name}_absent"]
    exclusive = [*base["exclusive"], *written.pop("exclusive", [])]
    return base | written | {"labels": labels, "classes": classes, "exclusive": exclusive}
