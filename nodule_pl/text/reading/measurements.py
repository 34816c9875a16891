"""A lesion's size, and the image on which it is seen."""

import re
from dataclasses import dataclass
from functools import lru_cache

from nodule_pl.places import REMEMBERED_TEXTS, SIZE, find_size_mm
from nodule_pl.text.reading.lexicon import Lexicon

# The order of 第4シリーズの86枚目.
NUMBER_FIRST = {
    "series_number": re.compile(r"第(?P<number>\d+)シリーズ"),
    "image_number": re.compile(
        r"(?P<number>\d+)(?:枚目|スライス目|番目のスライス|画像(?<=第\d\d画像)|画像(?<=第\d{3}画像)|番(?=[でに)])|(?<=第\d\d)スライス|(?<=第\d{3})スライス)"
    ),
}
# 4:112 anywhere; 4/112, 4-112 and 4, 112 only in brackets or after their words.
SERIES_AND_IMAGE = [
    re.compile(
        r"(?<![\d:/.a-z])(?<!nodule )(?<!lesion )(?<!結節)"
        r"(\d{1,3})[a-c]?:([1-9]\d{0,3})(?!\d|[:/.]\d| ?(?:[cm]m|[ap]m|[×x]))"
    ),
    re.compile(
        r"(?:\(#?|se\w*/im\w*[ :]*|(?:key ?|キー)(?:image|slice|画像)(?: ?\([^()]*\))?[ :]*)"
        r"(\d{1,3})(?:[/、-]|, ?)(\d{1,4})(?=[);,、]|$)"
    ),
]
DIGIT = re.compile(r"\d")
BLANK, BLANKS = "\0", re.compile("[ \0]*\0[ \0]*")
YEAR = re.compile(r"(?:19|20)\d\d(?:[年/.-]\d\d?)?")


@dataclass(frozen=True)
class Measurements:
    """`size_mm` is the longest current diameter of the whole lesion."""

    size_mm: float | None = None
    solid_size_mm: float | None = None
    series_number: int | None = None
    image_number: int | None = None
    previous_size_mm: float | None = None

    def completed_by(self, later: "Measurements") -> "Measurements":
        if later is UNMEASURED or later is self or self is UNMEASURED:
            return later if self is UNMEASURED else self
        return Measurements(*(mine or getattr(later, name) for name, mine in vars(self).items()))


UNMEASURED = Measurements()


@lru_cache(REMEMBERED_TEXTS)
def measure(clause: str, lexicon: Lexicon) -> Measurements:
    if not DIGIT.search(clause):
        return UNMEASURED
    images = _image(lexicon["not_an_image"].sub(" ", clause), lexicon)
    clause = BLANKS.sub(lambda gap: " " * (" " in gap[0]), without_other_sizes(clause, lexicon))
    solid = lexicon["solid_size"].search(clause)
    whole = lexicon["solid_size"].sub(" ", clause)
    size_mm = find_size_mm(lexicon["size_limit"].sub(" ", whole)) or find_size_mm(whole)
    return Measurements(size_mm, solid and find_size_mm(solid[0]), *images)


def without_other_sizes(text: str, lexicon: Lexicon) -> str:
    """With blanks for earlier sizes, amounts of change, distances and the like."""
    others = [*lexicon["other_size"].finditer(text), *lexicon["size_of_change"].finditer(text)]
    earlier = [
        it for it in _earlier_sizes(text, lexicon) if not lexicon.finds("as_it_is_now", it[0])
    ]
    for size in [*others, *earlier]:
        text = text[: size.start()] + BLANK * len(size[0]) + text[size.end() :]
    return text


def previous_sizes(sentence: str, lexicon: Lexicon) -> list[re.Match[str]]:
    """Each of its phrases that gives an earlier size of a whole lesion."""
    phrases = _earlier_sizes(sentence, lexicon)
    return [it for it in phrases if not lexicon["about_a_part"].search(sentence, 0, it.start())]


def latest_size_mm(phrases: list[re.Match[str]], lexicon: Lexicon) -> float | None:
    """Of several earlier sizes, that with the last date, or else the nearest to today's."""
    phrases = [it for it in phrases if not lexicon.finds("long_ago", it[0])] or phrases
    dates = [[*map(int, re.findall(r"\d+", "".join(YEAR.findall(it[0])[:1])))] for it in phrases]
    if all(dates):
        latest = phrases[dates.index(max(dates))]
    else:
        latest = phrases[0 if SIZE.search(phrases[0].string, 0, phrases[0].start()) else -1]
    return find_size_mm(lexicon["size"].findall(latest[0])[0])


def _earlier_sizes(text: str, lexicon: Lexicon) -> list[re.Match[str]]:
    """A report in the past tense says "it was 16 mm" of the only size that it gives."""
    sizes = SIZE.findall(text)
    is_compared = len(sizes) > 1 or (sizes and lexicon.finds("of_the_past", text))
    return [*lexicon["previous_size"].finditer(text)] if is_compared else []


def _image(clause: str, lexicon: Lexicon) -> tuple[int | None, int | None]:
    for pattern in SERIES_AND_IMAGE:
        if both := pattern.search(clause):
            return int(both[1]), int(both[2])
    series, image = (
        pattern.search(clause) or lexicon[name].search(clause)
        for name, pattern in NUMBER_FIRST.items()
    )
    return int(series["number"]) if series else None, int(image["number"]) if image else None
