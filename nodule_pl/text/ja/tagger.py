"""The Japanese morphological analyser."""

import shlex
from functools import cache, lru_cache
from pathlib import Path

import unidic_lite
from fugashi import Tagger

from nodule_pl.places import REMEMBERED_TEXTS


@cache
def tagger() -> Tagger:
    """One per process, because a tagger cannot be pickled. Its `parse` gives the words alone."""
    # By default fugashi prefers the full `unidic`, which splits words differently.
    dictionary = Path(unidic_lite.DICDIR)
    options = ["-r", str(dictionary / "mecabrc"), "-d", str(dictionary), "-Owakati"]
    return Tagger(shlex.join(options))


@lru_cache(REMEMBERED_TEXTS)
def words_of(phrase: str) -> list[str]:
    """The words of a phrase that has no spaces. Reports repeat their phrases."""
    return tagger().parse(phrase).split() or [phrase]
