"""A sentence's clauses, with its lists spelt out and its earlier sizes kept."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from nodule_pl.places import REMEMBERED_TEXTS, find_place, find_size_mm
from nodule_pl.text.labeller import NEW, STABLE
from nodule_pl.text.reading.change import change_in
from nodule_pl.text.reading.grammar import About, Clause, Grammar
from nodule_pl.text.reading.lists import Member, members_of
from nodule_pl.text.reading.measurements import latest_size_mm, previous_sizes
from nodule_pl.text.reading.pairs import one_lesion_each, with_shared_predicate
from nodule_pl.text.reading.units import with_units

POINTERS = ["former", "latter", "larger_one", "smaller_one", "other_one", "that_one"]
SEPARATOR = re.compile(r"[,、;)]| and ")
# The work grows faster than the length, and no list runs on for longer than this.
LONGEST_LIST, LISTS_IN_A_SENTENCE = 600, 2


@lru_cache(REMEMBERED_TEXTS)
def clauses_of(sentence: str, grammar: Grammar) -> list[Clause]:
    lexicon, clauses = grammar.lexicon, [*grammar.split_clauses(sentence)]
    is_of_no_lesion = all(clause.in_organ or clause.about is About.NO_LESION for clause in clauses)
    if (clauses and is_of_no_lesion) or len(sentence) > LONGEST_LIST:
        return clauses
    if not (
        any(clause.about is About.LESION for clause in clauses)
        or lexicon.finds("may_compare", sentence)
    ):
        return clauses
    plain, cuts = with_units(sentence, lexicon), []
    if lexicon["hint_of_a_pointer_or_slip"].search(plain):
        plain = lexicon["misspoken"].sub("", plain)
        cuts = [pointer.start() for pointer in lexicon["pointer"].finditer(plain)]
    if plain == sentence and not cuts:
        return _spelt_out(sentence, grammar, LISTS_IN_A_SENTENCE, clauses)
    clauses = []
    for start, end in pairwise([0, *cuts, len(plain)]):
        own = _spelt_out(plain[start:end], grammar, LISTS_IN_A_SENTENCE) if start < end else []
        if own and start in cuts:
            pointer = next(name for name in POINTERS if lexicon[name].match(plain, start))
            own[0] = replace(own[0], pointer=pointer)
        clauses += own
    return clauses


def _spelt_out(
    sentence: str, grammar: Grammar, lists: int, split: list[Clause] | None = None
) -> list[Clause]:
    """As many as `lists` are spelt out. `split` are the grammar's clauses, if they are known."""
    if lists and (listed := _for_each_member(sentence, grammar, lists)):
        return listed
    split = [*grammar.split_clauses(sentence)] if split is None else split
    clauses: list[Clause] = []
    for clause in split:
        # In "10 and 6 mm in the RUL, and 8 mm in the lingula", a clause has a list of its own.
        is_a_part = lists and clause.about is About.LESION and len(split) > 1
        listed = _for_each_member(clause.text, grammar, 1) if is_a_part else []
        clauses += listed or one_lesion_each(clause, grammar)
    clauses = _with_history(clauses, sentence, grammar)
    return with_shared_predicate(clauses, grammar.lexicon) if len(clauses) > 1 else clauses


def _for_each_member(sentence: str, grammar: Grammar, lists: int) -> list[Clause]:
    """The clauses that a list of lesions shares, once for each of its members."""
    members = members_of(sentence, grammar.lexicon)
    versions = [_spelt_out(member.sentence, grammar, lists - 1) for member in members]
    if len({*map(len, versions)}) != 1:
        return []
    columns = [*zip(*versions, strict=True)]
    varying = [at for at, column in enumerate(columns) if len({*column}) > 1]
    if not (varying and _is_of_lesions(columns[varying[0]], sentence, grammar)):
        return []
    start, end = varying[0], varying[-1] + 1
    while end < len(columns) and _goes_on(columns[end][0], grammar):
        end += 1
    listed = []
    for number, version in enumerate(versions):
        listed += [_as_member(version[start], number, members), *version[start + 1 : end]]
    return [*versions[0][:start], *listed, *versions[0][end:]]


def _is_of_lesions(clauses: tuple[Clause, ...], sentence: str, grammar: Grammar) -> bool:
    are_sized = all(find_size_mm(clause.text) for clause in clauses)
    kinds = {clause.about for clause in clauses}
    is_paired = kinds == {About.SAME} and (are_sized or grammar.lexicon.finds("of_each", sentence))
    return (kinds == {About.LESION} or is_paired) and not any(clause.gone for clause in clauses)


def _goes_on(clause: Clause, grammar: Grammar) -> bool:
    is_of_all = grammar.lexicon["all_of_them"].match(clause.text)
    return clause.about is About.SAME and not is_of_all


def _as_member(clause: Clause, number: int, members: list[Member]) -> Clause:
    place = members[number].place.completed_by(clause.place)
    return replace(
        clause,
        place=place,
        in_lung=clause.in_lung or bool(place.lobe),
        several=False,
        member=(number, len(members)),
    )


def _with_history(clauses: list[Clause], sentence: str, grammar: Grammar) -> list[Clause]:
    """The grammar leaves out what is past. Each clause gets back what that says of change."""
    lexicon = grammar.lexicon
    sizes = previous_sizes(sentence, lexicon)
    changes = [(NEW, words) for words in lexicon["was_absent"].finditer(sentence)]
    is_shortened = sum(len(clause.text) + 2 for clause in clauses) < len(sentence)
    stable = is_shortened and lexicon["is_stable"].search(sentence)
    is_lost = stable and not any(stable[0] in clause.text for clause in clauses)
    if (
        stable
        and is_lost
        and change_in(sentence, grammar) == STABLE
        and not lexicon.finds("other_structure", sentence)
    ):
        changes.append((STABLE, stable))
    if not (sizes or changes):
        return clauses
    if not clauses and not lexicon.finds("other_structure", sentence):
        noun = lexicon["lesion"].search(sentence)
        clauses = [Clause((), About.SAME, noun[0] if noun else "", find_place(sentence))]
    starts = _starts(clauses, sentence)
    for at, clause in enumerate(clauses):
        own = [size for size in sizes if _owner(size, starts) == at]
        clauses[at] = replace(
            clause,
            previous_size_mm=latest_size_mm(own, lexicon) if own else None,
            change=next((change for change, words in changes if _owner(words, starts) == at), ""),
        )
    return clauses


def _starts(clauses: list[Clause], sentence: str) -> list[int]:
    """Roughly where each clause begins, since words have been taken out of it."""
    starts, at = [], 0
    for clause in clauses:
        found = (sentence.find(clause.text[:length], at) for length in (12, 6, 3))
        starts.append(next((start for start in found if start >= 0), at))
        at = starts[-1] + len(clause.text) // 2
    return starts


def _owner(phrase: re.Match[str], starts: list[int]) -> int:
    """The clause that it lies in, or the one that it leads up to: 前回5mmだった結節は."""
    before = max(sum(start <= phrase.start() for start in starts) - 1, 0)
    if before + 1 == len(starts):
        return before
    leads_up = not SEPARATOR.search(phrase.string, phrase.end() - 1, starts[before + 1])
    return before + leads_up
