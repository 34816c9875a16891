"""Leaving out the stretches of a report that are about other things, which most of it is."""

from enum import Enum, auto
from functools import lru_cache

from nodule_pl.places import REMEMBERED_TEXTS, SIZE, find_place
from nodule_pl.text.reading.lexicon import Lexicon

# So many sentences before a lesion may say which organ it lies in, or where in the lung.
LEAD_UP = 2
LONGEST_HEADING = 50
# In so few sentences, a denial may be all that tells that there is no lesion.
SHORT_REPORT = 8


class Gist(Enum):
    LESION = auto()  # It may name a lung lesion, or return to one.
    HEADING = auto()
    OTHER = auto()  # It turns to something else.
    ASIDE = auto()  # It denies something else, and keeps the topic.
    UNKNOWN = auto()


def skimmed(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """Once the topic is something else, sentences are blank until a lesion may come up again."""
    kept, is_elsewhere = [*sentences], False
    for at, sentence in enumerate(sentences):
        gist = _gist(sentence, lexicon)
        if gist is Gist.LESION:
            place = find_place(sentence)
            start = at if place.side and place.lobe else max(at - LEAD_UP, 0)
            kept[start:at] = sentences[start:at]
        if gist in (Gist.LESION, Gist.HEADING):
            is_elsewhere = False
        elif is_elsewhere or (gist is Gist.ASIDE and len(sentences) > SHORT_REPORT):
            kept[at] = ""
        else:
            is_elsewhere = gist is Gist.OTHER
    return kept


@lru_cache(REMEMBERED_TEXTS)
def _gist(sentence: str, lexicon: Lexicon) -> Gist:
    if lexicon["may_matter"].search(sentence) and _may_be_of_a_lesion(sentence, lexicon):
        return Gist.LESION
    if lexicon["returns_to_a_lesion"].match(sentence):
        return Gist.LESION
    is_short = len(sentence) <= LONGEST_HEADING
    if ":" in sentence or (
        is_short and lexicon.finds("any_heading", sentence) and not lexicon.finds("verb", sentence)
    ):
        return Gist.HEADING
    if not lexicon.finds("other_thing", sentence) or lexicon["inside"].match(sentence):
        return Gist.UNKNOWN
    if not lexicon.finds("denial", sentence):
        return Gist.OTHER
    return Gist.UNKNOWN if lexicon.finds("any_term", sentence) else Gist.ASIDE


def _may_be_of_a_lesion(sentence: str, lexicon: Lexicon) -> bool:
    if lexicon.finds("always_read", sentence):
        return True
    denial = "no " in sentence and lexicon["plain_denial"].search(sentence)
    if denial and not lexicon["may_matter"].search(sentence, 0, denial.start()):
        return False
    if not lexicon.finds("lung", sentence):
        if lexicon.finds("far_from_the_lung", sentence):
            return False
        return lexicon.finds("lesion_by_name", sentence) or (
            lexicon.finds("any_lesion", sentence) and lexicon.finds("near_lung", sentence)
        )
    return bool(SIZE.search(sentence)) or lexicon.finds("more_than_an_opacity", sentence)
