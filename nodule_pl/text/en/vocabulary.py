"""Which English words the rules know."""

from functools import lru_cache

from nodule_pl.places import REMEMBERED_TEXTS
from nodule_pl.text.reading.lexicon import Lexicon

FAMILIAR = (
    "familiar small_word relation reading earlier study part margin pleura tentative lung "
    "near_lung largest several another malignant small secondary lesion possible_lesion "
    "other_thing denial doubt now diffuse focal gone date image yes_answer worrying formerly "
    "denial_after inside"
)


@lru_cache(REMEMBERED_TEXTS)
def is_familiar(word: str, lexicon: Lexicon) -> bool:
    return any(lexicon[entry].fullmatch(word) for entry in FAMILIAR.split())
