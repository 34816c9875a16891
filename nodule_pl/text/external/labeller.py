"""Building an external labeller, asking it, and storing its name with a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, Self

from nodule_pl.components import TARGET, build, own_code_digests
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.text.external.answers import AnswerError, lesions_in
from nodule_pl.text.labeller import MODEL_FILE, Lesion
from nodule_pl.text.reading.lexicon import Language

KIND = "external labeller"
QUOTED_CHARACTERS = 30


class ReadsReports(Protocol):
    def read(self, texts: list[str]) -> object:
        """For each text, a list of its lesions: dicts with `StatedLesion`'s keys, or `Lesion`s."""


@dataclass(frozen=True)
class ExternalModel:
    """All that a run stores of it: its name and arguments, and no code."""

    component: dict[str, Any]
    label_set: LabelSet
    language: Language
    # The digests of its code when it was stored.
    stored_code: list[str] | None = None

    @property
    def target(self) -> str:
        return str(self.component[TARGET])

    def describe(self) -> str:
        """It holds none of the arguments, since a prompt may quote reports."""
        return f"The reports were read by {self.target}."

    def labeller(self) -> "ExternalLabeller":
        reader = build(self.component, labels=self.label_set.labels_as_read, language=self.language)
        if not callable(getattr(reader, "read", None)):
            raise InputError(f"{self.target} is no labeller. Give it a method read(texts).")
        if self.stored_code not in (None, own_code_digests(self.component)):
            say(f"The code of {self.target} has changed since the run, so its labels may differ.")
        return ExternalLabeller(self, reader)

    def save(self, path: Path) -> None:
        from nodule_pl.training.model_file import save_plain

        contents = {
            "kind": KIND,
            "component": self.component,
            "code": own_code_digests(self.component),
            "label_set": self.label_set.model_dump(),
            "language": self.language,
        }
        save_plain(path, contents)

    @classmethod
    def stored_in(cls, path: Path) -> Self | None:
        """`None` if the file holds one of our own text models. It imports nothing."""
        from nodule_pl.training.model_file import load_plain

        if (saved := load_plain(path)).get("kind") != KIND:
            return None
        label_set = LabelSet(**saved["label_set"])
        return cls(saved["component"], label_set, saved["language"], saved["code"])


@dataclass(frozen=True)
class ExternalLabeller:
    """It reads every label of the label set, in this process, and is given no empty text."""

    model: ExternalModel
    reader: ReadsReports
    is_rules_alone = False

    @property
    def labels(self) -> list[str]:
        return self.model.label_set.labels_as_read

    def read(self, texts: Sequence[str]) -> list[list[Lesion]]:
        answers = iter(self._answers([text for text in texts if text.strip()]))
        return [self._lesions(next(answers) if text.strip() else [], text) for text in texts]

    def save(self, folder: Path) -> None:
        self.model.save(folder / MODEL_FILE)

    def _answers(self, texts: list[str]) -> list[object]:
        returned = self.reader.read([*texts]) if texts else []
        if not isinstance(returned, list | tuple | Iterator):
            fault = f"a {type(returned).__name__}"
        elif len(answers := [*returned]) != len(texts):
            fault = f"{counted(len(answers), 'answer')} for {counted(len(texts), 'report')}"
        else:
            return answers
        raise InputError(
            f"{self.model.target}.read returned {fault}. "
            "Return a list that has a list of lesions for each text."
        )

    def _lesions(self, answer: object, text: str) -> list[Lesion]:
        try:
            return lesions_in(answer, text, self.model.label_set)
        except AnswerError as error:
            raise InputError(
                f"For the report that begins {text[:QUOTED_CHARACTERS]!r}, "
                f"{self.model.target} gave {error}."
            ) from error
