"""The Japanese morphological analyser."""

from functools import cache

from fugashi import Tagger


@cache
def tagger() -> Tagger:
    """One per process, because a tagger cannot be pickled."""
    return Tagger()
