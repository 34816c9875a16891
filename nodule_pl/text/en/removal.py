"""Whether an English clause says that its lesion has resolved, was removed, or never was one."""

from nodule_pl.text.en.nouns import Noun
from nodule_pl.text.reading.lexicon import Lexicon


def is_gone(noun: Noun, lexicon: Lexicon) -> bool:
    if not (_was_removed(noun, lexicon) or _has_gone(noun, lexicon)):
        return False
    return not lexicon.finds("measured_now", noun.match.string)


def _was_removed(noun: Noun, lexicon: Lexicon) -> bool:
    """As in "resolution of the nodule", but not "resolution of pneumonia unmasks a nodule"."""
    if noun.before.rstrip().endswith("none of") and lexicon["can_be_seen"].match(noun.after):
        return True
    before = noun.before + noun.modifiers
    *_, removal = [None, *lexicon["removal"].finditer(before)]
    if removal is None or lexicon.finds("not_yet", before[: removal.start()]):
        return False
    between = before[removal.end() :]
    is_of_another = lexicon.finds("removal_end", between) or lexicon.finds("other_thing", between)
    return not (is_of_another or lexicon.finds("is_planned", noun.after))


def _has_gone(noun: Noun, lexicon: Lexicon) -> bool:
    """As in "the nodule, which measured 9 mm, has resolved", but not where only its cavity has."""
    if lexicon.finds("is_no_lesion", noun.after):
        return True
    gone = lexicon["has_gone"].search(noun.after)
    if gone is None or lexicon.finds("feature", noun.before):
        return False
    if lexicon["was_resected"].match(gone[0]) and lexicon.finds("showed", noun.before):
        return False
    between = noun.after[: gone.start()]
    return not (lexicon.finds("next_subject", between) or lexicon.finds("other_thing", between))
