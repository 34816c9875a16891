"""Which word of a clause names a lesion, and whether the clause denies it."""

import re

from nodule_pl.places import find_place, find_size_mm
from nodule_pl.text.reading.lexicon import Lexicon


def lesion_noun(clause: str, sentence: str, lexicon: Lexicon) -> re.Match[str] | None:
    if not lexicon["may_name_a_lesion"].search(clause):
        return None
    if noun := lexicon["lesion"].search(clause):
        # In 衛星結節を伴う腫瘤, the lesion is the one that has them.
        had = lexicon["had_by_a_lesion"].match(clause, noun.end())
        return (had and lexicon["lesion"].search(clause, had.end())) or noun
    if (noun := lexicon["metastasis"].search(clause)) and find_size_mm(sentence):
        return noun if lexicon.finds("lung_by_name", clause) else None
    # The head of a Japanese phrase comes last, as in 空洞のないすりガラス影.
    *_, noun = [None, *lexicon["possible_lesion"].finditer(clause)]
    if noun is None or lexicon["inside"].match(clause):
        return None
    *_, background = [None, *lexicon["other_lung"].finditer(clause)]
    if background and not find_size_mm(clause[background.end() : noun.start()]):
        return None
    if lexicon.finds("focal", clause) and not lexicon["cavity"].fullmatch(noun[0]):
        return noun
    if not lexicon["lung"].search(clause, 0, noun.start()):
        return None
    is_local = find_size_mm(sentence) or lexicon.finds("focal", clause)
    is_diffuse = lexicon.finds("diffuse", clause if lexicon.finds("tumour", noun[0]) else sentence)
    return noun if is_local or not is_diffuse else None


def is_denied(noun: re.Match[str], lexicon: Lexicon) -> bool:
    clause, end, before = noun.string, noun.end(), noun.string[: noun.start()]
    if lexicon.finds("was_removed", before):
        return True
    if lexicon["stated_at_once"].match(clause, end):
        return False
    is_measured = find_size_mm(before)
    if is_measured and clause.startswith("、", end):
        return False  # 8mmの結節、胸水なし is no list: what is measured is there.
    if lexicon["lesion_denied"].match(clause, end) or _ends_by_denying(noun, lexicon):
        return True
    listed = lexicon["listed_with"].match(clause, end)
    if listed and (later := lexicon["lesion"].match(clause, listed.end())):
        return is_denied(later, lexicon)
    is_located = is_measured and find_place(before).lobe
    return not is_located and bool(lexicon["only_seemed"].match(clause, end))


def _ends_by_denying(noun: re.Match[str], lexicon: Lexicon) -> bool:
    """Whatever its verb, a negative clause denies a lesion that it does not single out."""
    clause, end, before = noun.string, noun.end(), noun.string[: noun.start()]
    if find_size_mm(clause) or not lexicon["ends_in_a_denial"].match(clause, end):
        return False
    if lexicon["is_none"].match(clause, end):
        return not lexicon.finds("any_term", before)
    if not before:
        return clause.startswith(("や", "・"), end)
    is_known = lexicon.finds("own_lobe", before) or lexicon.finds("unchanged", clause)
    return lexicon.finds("indefinite", before) and not is_known
