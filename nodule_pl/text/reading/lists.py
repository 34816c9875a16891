"""Lists of lesions that share a noun or a verb: "nodules in the RUL (8 mm) and the lingula"."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from nodule_pl.places import SIZE, Place, find_place, names_two_places
from nodule_pl.text.reading.lexicon import Lexicon

MAX_MEMBERS = 20


@dataclass(frozen=True)
class Member:
    """The sentence as it would be for one member of its list, and where that member lies."""

    sentence: str
    place: Place


@dataclass(frozen=True)
class Run:
    """The places, sizes or both, of each member in turn: "8 mm and 5 mm"."""

    items: list[list[re.Match[str]]]

    @property
    def kinds(self) -> set[str | None]:
        return {detail.lastgroup for detail in self.items[0]}

    @property
    def span(self) -> tuple[int, int]:
        return self.items[0][0].start(), self.items[-1][-1].end()

    def text(self, member: int) -> str:
        first, last = self.items[member][0], self.items[member][-1]
        return first.string[first.start() : last.end()]


def members_of(sentence: str, lexicon: Lexicon) -> list[Member]:
    """The members of its first list, if it has one."""
    runs: list[Run] = []
    for run in (run for chain in _chains(sentence, lexicon) for run in _runs(chain, lexicon)):
        if not any(run.kinds & other.kinds or len(run.items) != len(other.items) for other in runs):
            runs.append(run)
    if not (runs and _lists_lesions(runs, sentence, lexicon)):
        return []
    members = []
    for number, place in enumerate(_places(runs, lexicon)):
        text = sentence
        for run in reversed(runs):
            start, end = run.span
            text = text[:start] + run.text(number) + text[end:]
        members.append(Member(text, place))
    return members


def _chains(sentence: str, lexicon: Lexicon) -> Iterator[list[re.Match[str]]]:
    """Details with nothing but small words and commas between them."""
    chain: list[re.Match[str]] = []
    is_paired = lexicon.finds("respectively", sentence)
    if not (is_paired or len(SIZE.findall(sentence)) > 1 or names_two_places(sentence)):
        return
    for detail in lexicon["paired_detail" if is_paired else "list_detail"].finditer(sentence):
        if detail.lastgroup == "place" and not find_place(detail[0]):
            continue
        if chain and not lexicon["list_gap"].fullmatch(sentence[chain[-1].end() : detail.start()]):
            yield chain
            chain = []
        chain.append(detail)
    yield chain


def _runs(chain: list[re.Match[str]], lexicon: Lexicon) -> Iterator[Run]:
    """In "8 and 5 mm in the RUL and LLL" there are two. A detail given once is every member's."""
    counts, seen = Counter(detail.lastgroup for detail in chain), Counter[str | None]()
    count = max(counts.values(), default=0)
    if not 1 < count <= MAX_MEMBERS:
        return
    repeated = [at for at, detail in enumerate(chain) if counts[detail.lastgroup] == count]
    within = {detail.lastgroup for detail in chain[repeated[0] : repeated[-1]]}
    if any(counts[kind] < count for kind in within & {"place", "term"}):
        return  # Some members are placed, or described, further on.
    numbered: list[tuple[int, re.Match[str]]] = []
    for detail in (chain[at] for at in repeated):
        if numbered and seen[detail.lastgroup] < numbered[-1][0]:
            yield from _as_run(numbered, count, lexicon)
            numbered = []
        numbered.append((seen[detail.lastgroup], detail))
        seen[detail.lastgroup] += 1
    yield from _as_run(numbered, count, lexicon)


def _as_run(
    numbered: list[tuple[int, re.Match[str]]], count: int, lexicon: Lexicon
) -> Iterator[Run]:
    items = [[detail for _, detail in item] for _, item in groupby(numbered, lambda pair: pair[0])]
    is_joined = all(
        lexicon["list_conjunction"].search(one[-1].string, one[-1].end(), other[0].start())
        for one, other in pairwise(items)
    )
    places = [find_place(detail[0]) for _, detail in numbered if detail.lastgroup == "place"]
    # "Right lung, upper lobe" is one place.
    are_apart = all(one.conflicts_with(other) for one, other in pairwise(places))
    if len(items) == count and is_joined and (are_apart or len(items[0]) > 1):
        yield Run(items)


def _lists_lesions(runs: list[Run], sentence: str, lexicon: Lexicon) -> bool:
    """Not the lobes that one mass spans, its three axes, or where a crowd of nodules lies."""
    kinds = {kind for run in runs for kind in run.kinds}
    if lexicon.finds("respectively", sentence):
        return True
    if kinds == {"place", "size"} or kinds == {"place", "size", "image"}:
        return True
    if lexicon.finds("one_lesion", sentence) or not kinds & {"place", "size"}:
        return False
    if "size" in kinds:
        return True
    are_sized = all(lexicon.finds("size", runs[0].text(at)) for at in range(len(runs[0].items)))
    return are_sized or not lexicon.finds("crowd", sentence)


def _places(runs: list[Run], lexicon: Lexicon) -> list[Place]:
    """In "the right upper and lower lobes", and "the right and left bases", words are shared."""
    words = [d[0] for run in runs for item in run.items for d in item if d.lastgroup == "place"]
    if not words:
        return [Place()] * len(runs[0].items)
    last, places = find_place(words[-1]), list[Place]()
    for text in words:
        if lexicon["side_terms"].fullmatch(text) and all(len(run.kinds) == 1 for run in runs):
            places.append(Place(find_place(text).side, last.lobe))
        else:
            side = places[-1].side if places else last.side
            places.append(find_place(text if find_place(text).side else f"{side} {text}"))
    return places
