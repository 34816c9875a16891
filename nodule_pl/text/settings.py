"""How the text labellers are built and trained."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, field_validator

from nodule_pl.settings import Probability, Settings
from nodule_pl.text.reading.lexicon import Entries, read_entries
from nodule_pl.training.settings import OptimiserSettings

TextModelName = Literal["rules", "svm", "cnn", "han", "han_sa", "hybrid", "detector"]


class VocabularySettings(Settings):
    """The sentencepiece unigram model, and the skip-gram vectors of its pieces."""

    max_size: PositiveInt
    max_piece_length: int = Field(ge=1, le=512)
    dimensions: PositiveInt
    skip_gram_epochs: PositiveInt


class NetworkSettings(Settings):
    """`units` counts a GRU's units in each direction, or the CNN's filters."""

    vectors: Literal["static", "tuned", "random"]
    units: PositiveInt
    attention_units: PositiveInt = 1
    dropout: Probability
    token_noise: Probability
    optimiser: OptimiserSettings
    epochs: PositiveInt


class SvmSettings(Settings):
    c_values: list[PositiveFloat] = Field(min_length=1)
    gamma_values: list[PositiveFloat] = Field(min_length=1)
    max_reports: PositiveInt


class TextSettings(Settings):
    builtin_reports: NonNegativeInt
    validation_share: float = Field(gt=0, lt=1)
    own_share: float = Field(ge=0, lt=1)
    lexicon: Entries
    # A recipe's `text_model` for each language, where they differ.
    model_for: dict[str, TextModelName] = Field({}, exclude=True)
    vocabulary: VocabularySettings
    svm: SvmSettings
    cnn: NetworkSettings
    han: NetworkSettings
    han_sa: NetworkSettings

    @field_validator("lexicon", mode="before")
    @classmethod
    def _from_file(cls, lexicon: object) -> object:
        """A path becomes the file's entries, so that runs are keyed on what the file says."""
        if isinstance(lexicon, str | Path):
            return read_entries(Path(lexicon).expanduser())
        return lexicon or {}

    def used_by(self, model: str) -> dict[str, Any]:
        """Those that can change that text model."""
        if model in ("rules", "detector"):
            return self.model_dump(include={"lexicon"})
        classifier = "han_sa" if model == "hybrid" else model
        unused = {"svm", "cnn", "han", "han_sa"} - {classifier}
        return self.model_dump(exclude=unused | ({"vocabulary"} if model == "svm" else set()))
