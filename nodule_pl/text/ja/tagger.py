"""The Japanese morphological analyser."""

import re
import shlex
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import unidic_lite
from fugashi import Tagger

from nodule_pl.places import REMEMBERED_TEXTS

# A number, a Latin word, or Japanese up to the end of a particle. These come up again and again.
PHRASE = re.compile(
    r"\d+|[a-z]+|[ぁ-んァ-ヶー一-龥]+?(?:[をはがのにもな](?![ぁ-ん])|(?![ぁ-んァ-ヶー一-龥]))|(?s:.)"
)


@cache
def tagger() -> Tagger:
    """One per process, because a tagger cannot be pickled. Its `parse` gives the words alone."""
    # By default fugashi prefers the full `unidic`, which splits words differently.
    dictionary = Path(unidic_lite.DICDIR)
    options = ["-r", str(dictionary / "mecabrc"), "-d", str(dictionary), "-Owakati"]
    return Tagger(shlex.join(options))


def split_words(text: str) -> list[str]:
    return [*chain.from_iterable(map(_words_of, PHRASE.findall(text)))]


@lru_cache(REMEMBERED_TEXTS)
def _words_of(phrase: str) -> list[str]:
    return [phrase] if phrase.isascii() or len(phrase) == 1 else tagger().parse(phrase).split()
