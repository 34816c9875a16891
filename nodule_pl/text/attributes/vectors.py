"""Word vectors: the user's, or fastText trained on the training text."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import ft_ngram_hashes, load_facebook_vectors
from gensim.models.keyedvectors import prep_vectors
from numpy.typing import NDArray

from nodule_pl.errors import InputError

Array = NDArray[np.float32]
NGRAM_LENGTHS, BUCKETS = (3, 5), 10_000
# A model carries its vectors, so of the user's it keeps the most frequent words.
MAX_WORDS = 200_000


@dataclass(frozen=True)
class WordVectors:
    """An unknown word is the mean of its character n-grams, or zero where there are none."""

    words: list[str]
    vectors: Array
    ngrams: Array

    @property
    def dimensions(self) -> int:
        return int(self.vectors.shape[1])

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def of(self, words: list[str]) -> Array:
        """A unit vector for each word."""
        vectors = np.array([self._vector(word) for word in words])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9))

    def _vector(self, word: str) -> Array:
        if word in self._rows:
            return np.asarray(self.vectors[self._rows[word]])
        if not len(self.ngrams):
            return np.zeros_like(self.vectors[0])
        return np.asarray(self.ngrams[ft_ngram_hashes(word, *NGRAM_LENGTHS, BUCKETS)].mean(axis=0))

    def contents(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "vectors": torch.tensor(self.vectors),
            "ngrams": torch.tensor(self.ngrams),
        }

    @classmethod
    def restore(cls, saved: dict[str, Any]) -> Self:
        return cls(saved["words"], saved["vectors"].numpy(), saved["ngrams"].numpy())


def train_vectors(sentences: list[list[str]], dimensions: int, *, seed: int) -> WordVectors:
    low, high = NGRAM_LENGTHS
    trained = FastText(
        sentences,
        vector_size=dimensions,
        sg=1,
        min_count=1,
        min_n=low,
        max_n=high,
        bucket=BUCKETS,
        epochs=5,
        seed=seed,
        workers=1,
    ).wv
    # On a small corpus all vectors point much the same way, which would hide their differences.
    centre = trained.vectors.mean(axis=0)
    return WordVectors(
        trained.index_to_key, trained.vectors - centre, trained.vectors_ngrams - centre
    )


def drawn_ngrams(dimensions: int, seed: int) -> Array:
    """The n-gram vectors that `train_vectors` starts from."""
    return np.asarray(prep_vectors((BUCKETS, dimensions), seed=seed + 1))


def load_vectors(path: Path) -> WordVectors:
    """A fastText `.bin`, or word2vec's format: binary if the name ends in `.bin`, and else text."""
    path = path.expanduser()
    with path.open("rb") as stream:
        is_fasttext = stream.read(4) == b"\xba\x16\x4f\x2f"
    try:
        if is_fasttext:
            loaded = load_facebook_vectors(str(path))
        else:
            loaded = KeyedVectors.load_word2vec_format(
                str(path), binary=path.suffix == ".bin", limit=MAX_WORDS
            )
    except (ValueError, EOFError) as error:
        raise InputError(
            f"{path} holds no word vectors in fastText's or word2vec's format."
        ) from error
    return WordVectors(
        loaded.index_to_key[:MAX_WORDS], loaded.vectors[:MAX_WORDS], loaded.vectors[:0]
    )
