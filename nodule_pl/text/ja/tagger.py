"""The Japanese morphological analyser."""

import shlex
from functools import cache
from pathlib import Path

import unidic_lite
from fugashi import Tagger


@cache
def tagger() -> Tagger:
    """One per process, because a tagger cannot be pickled."""
    # By default fugashi prefers the full `unidic`, which splits words differently.
    dictionary = Path(unidic_lite.DICDIR)
    return Tagger(shlex.join(["-r", str(dictionary / "mecabrc"), "-d", str(dictionary)]))
