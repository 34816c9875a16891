"""The sentencepiece unigram tokeniser, and skip-gram vectors for its pieces."""

import io
from collections.abc import Sequence

import numpy as np
import torch
from gensim.models import Word2Vec
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer
from torch import Tensor, nn

from nodule_pl.errors import InputError
from nodule_pl.text.settings import NetworkSettings, VocabularySettings

PADDING_ID, UNKNOWN_ID = 0, 1


def train_tokeniser(
    sentences: Sequence[str], settings: VocabularySettings
) -> SentencePieceProcessor:
    """The vocabulary comes out smaller than `max_size` where the corpus allows no more."""
    model = io.BytesIO()
    try:
        SentencePieceTrainer.train(
            sentence_iterator=iter(sentences),
            model_writer=model,
            model_type="unigram",
            vocab_size=settings.max_size,
            hard_vocab_limit=False,
            max_sentencepiece_length=settings.max_piece_length,
            normalization_rule_name="identity",
            add_dummy_prefix=False,
            pad_id=PADDING_ID,
            unk_id=UNKNOWN_ID,
            bos_id=-1,
            eos_id=-1,
            num_threads=1,  # More threads give another vocabulary.
            minloglevel=2,
        )
    except RuntimeError as error:
        raise InputError(
            f"No tokeniser of {settings.max_size} pieces fits the reports. Check that they hold "
            "text, and raise text.vocabulary.max_size."
        ) from error
    return SentencePieceProcessor(model_proto=model.getvalue())


def train_vectors(
    sentences: Sequence[str],
    tokeniser: SentencePieceProcessor,
    settings: VocabularySettings,
    *,
    seed: int,
) -> Tensor:
    """One row per piece, centred and scaled to unit variance. Unseen pieces are zero."""
    skip_gram = Word2Vec(
        [tokeniser.encode(sentence) for sentence in sentences],
        vector_size=settings.dimensions,
        sg=1,
        min_count=1,
        epochs=settings.skip_gram_epochs,
        seed=seed,
        workers=1,  # More workers race with each other.
    )
    seen = skip_gram.wv.vectors - skip_gram.wv.vectors.mean(axis=0)
    vectors = np.zeros((len(tokeniser), settings.dimensions), dtype=np.float32)
    vectors[skip_gram.wv.index_to_key] = seen / seen.std()
    return torch.from_numpy(vectors)


def embedding_for(vectors: Tensor, settings: NetworkSettings) -> nn.Embedding:
    if settings.vectors == "random":
        return nn.Embedding(len(vectors), vectors.shape[1], PADDING_ID)
    static = settings.vectors == "static"
    # Static vectors cannot shrink to suit the GRU, so they start at about unit length.
    scale = vectors.shape[1] ** -0.5 if static else 1
    return nn.Embedding.from_pretrained(vectors * scale, static, PADDING_ID)
