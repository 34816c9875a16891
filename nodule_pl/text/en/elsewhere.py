"""A short cut for the sentences that cannot concern a lung lesion, which most sentences are."""

from nodule_pl.places import SIZE
from nodule_pl.text.reading.grammar import About, Clause
from nodule_pl.text.reading.lexicon import Lexicon


def clause_of_another_thing(sentence: str, lexicon: Lexicon) -> Clause | None:
    """The whole sentence, if it is about another thing and names no lesion."""
    other = lexicon["other_thing"].search(sentence)
    if other is None or lexicon["inside"].match(sentence) or _may_name_a_lesion(sentence, lexicon):
        return None
    denial = lexicon["denial"].search(sentence)
    if denial and lexicon["any_term"].search(sentence, 0, other.start()):
        return None  # "No cavitation or effusion."
    is_denied = denial and (
        denial.start() < other.start()
        or lexicon["denial_after"].match(sentence, denial.start())
        or lexicon["answered_no"].match(sentence, other.end())
    )
    return Clause(
        (sentence,),
        About.ASIDE if is_denied else About.OTHER,
        in_lung=lexicon.finds("lung", sentence),
        in_organ=bool(lexicon["other_structure"].search(sentence, other.start())),
    )


def _may_name_a_lesion(sentence: str, lexicon: Lexicon) -> bool:
    """An opacity with neither a size nor a shape is none."""
    return lexicon.finds("hint_of_a_lesion", sentence) and bool(
        lexicon.finds("more_than_an_opacity", sentence) or SIZE.search(sentence)
    )
