"""How the attribute detector is built and trained."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt

from nodule_pl.settings import Probability, Settings
from nodule_pl.training.settings import OptimiserSettings

AttributeModelName = Literal["rules", "cnn", "cnn_rules", "multi_head", "multi_head_rules"]


class RelationNetworkSettings(Settings):
    """`cues` adds our own features of scope and order to the paper's inputs."""

    heads: PositiveInt
    head_width: PositiveInt
    hidden_units: PositiveInt
    dropout: Probability
    cues: bool


class AttributeSettings(Settings):
    # Paths stay out of saved settings. What the files hold is fingerprinted instead.
    parser: str = Field("en_core_web_sm", exclude=True)
    vocabulary: Path | None = Field(None, exclude=True)
    vectors: Path | None = Field(None, exclude=True)

    builtin_sentences: PositiveInt
    added_builtin_sentences: NonNegativeInt
    dimensions: PositiveInt
    network: RelationNetworkSettings
    optimiser: OptimiserSettings
    epochs: PositiveInt
    patience: PositiveInt | None

    def with_builtin_files(self) -> Self:
        """The default detector is the same for everyone: it takes no vocabulary or vectors."""
        return self.model_copy(update={"vocabulary": None, "vectors": None})
