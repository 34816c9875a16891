"""Two lesions in one sentence: in a clause that was not cut, or with one predicate for both."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from nodule_pl.places import SIZE, find_place
from nodule_pl.text.reading.grammar import About, Clause, Grammar
from nodule_pl.text.reading.lexicon import Lexicon
from nodule_pl.text.reading.measurements import without_other_sizes

CUTS_TRIED = 4


def one_lesion_each(clause: Clause, grammar: Grammar) -> Iterator[Clause]:
    """Cuts "a 30 mm mass with a 5 mm satellite" where each half is a lesion with its own size."""
    text, lexicon = clause.text, grammar.lexicon
    if clause.about is About.LESION and text.count("m") > 1:
        for start, end in _between_lesions(text, lexicon):
            cuts = [*lexicon["between_lesions"].finditer(text, start, end)][-CUTS_TRIED:]
            for cut in sorted(cuts, key=lambda cut: (not cut["strong"], -cut.start())):
                first, second = text[: cut.start()].strip(), text[cut.end() :].strip()
                halves = [[*grammar.split_clauses(half)] for half in (first, second)]
                if [*map(len, halves)] == [1, 1] and _is_its_like(halves[1][0], lexicon):
                    halves[1] = [
                        replace(clause, parts=(second,), place=find_place(second), several=False)
                    ]
                is_a_part = lexicon["inside"].match(second)
                if not is_a_part and all(
                    len(half) == 1 and half[0].about is About.LESION for half in halves
                ):
                    yield halves[0][0]
                    yield from one_lesion_each(replace(halves[1][0], another=True), grammar)
                    return
    yield clause


def _is_its_like(clause: Clause, lexicon: Lexicon) -> bool:
    """As "a 6 mm smooth one" is, which borrows the first lesion's noun."""
    return clause.about in (About.SAME, About.ASIDE) and lexicon.finds("stand_in", clause.text)


def _between_lesions(text: str, lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    """The stretches between two sizes of whole lesions, in a clause that names or places two."""
    if len(SIZE.findall(text)) < 2:
        return
    text = without_other_sizes(text, lexicon)
    for name in ("solid_size", "size_of_an_axis"):
        text = lexicon[name].sub(lambda size: " " * len(size[0]), text)
    places = [find_place(place[0]) for place in lexicon["listed_place"].finditer(text)]
    is_apart = any(one.conflicts_with(other) for one, other in pairwise(places))
    if is_apart or len(lexicon["lesion_or_stand_in"].findall(text)) > 1:
        for one, other in pairwise(lexicon["size"].finditer(text)):
            yield one.end(), other.start()


def with_shared_predicate(clauses: list[Clause], lexicon: Lexicon) -> list[Clause]:
    """In "a RUL nodule and a LLL nodule are both solid", the first is solid too."""
    shared = [*clauses]
    for at in range(len(clauses) - 1, 0, -1):
        first, last = shared[at - 1], shared[at]
        if first.about is last.about is About.LESION and not last.member:
            predicate = lexicon["predicate_of_both"].search(last.text)
            is_shared = predicate and not (find_place(predicate[0]) or SIZE.search(predicate[0]))
            if predicate and is_shared and not lexicon.finds("own_predicate", first.text):
                parts = (*first.parts[:-1], first.parts[-1] + predicate[0])
                shared[at - 1] = replace(first, parts=parts)
    return shared
