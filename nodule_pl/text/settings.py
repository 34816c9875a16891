"""How the text classifier is built and trained."""

from pydantic import Field, NonNegativeInt, PositiveInt

from nodule_pl.settings import Probability, Settings
from nodule_pl.training.settings import OptimiserSettings


class VocabularySettings(Settings):
    """The sentencepiece unigram model, and the skip-gram vectors of its pieces."""

    max_size: PositiveInt
    max_piece_length: int = Field(ge=1, le=512)
    dimensions: PositiveInt
    skip_gram_epochs: PositiveInt


class HanSettings(Settings):
    gru_units: PositiveInt
    attention_units: PositiveInt
    static_vectors: bool
    dropout: Probability


class TextSettings(Settings):
    builtin_reports: NonNegativeInt
    validation_share: float = Field(gt=0, lt=1)
    vocabulary: VocabularySettings
    network: HanSettings
    token_dropout: Probability
    optimiser: OptimiserSettings
    epochs: PositiveInt
