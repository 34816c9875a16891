"""A short cut for the sentences that cannot concern a lung lesion, which most sentences are."""

from nodule_pl.text.reading.grammar import About, Clause
from nodule_pl.text.reading.lexicon import Lexicon


def clause_of_another_thing(sentence: str, lexicon: Lexicon) -> Clause | None:
    """The whole sentence, if it opens with another thing and names no lesion."""
    other = lexicon["other_thing"].search(sentence)
    if other is None or lexicon["inside"].match(sentence):
        return None
    if lexicon.finds("hint_of_a_lesion", sentence):
        return None
    before = sentence[: other.start()]
    denial = lexicon["denial"].search(sentence)
    if denial and lexicon.finds("any_term", before):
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
