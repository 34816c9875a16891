"""A lesion's size, and the image on which it is seen."""

import re
from dataclasses import dataclass
from functools import lru_cache

from nodule_pl.places import REMEMBERED_TEXTS, find_size_mm
from nodule_pl.text.reading.lexicon import Lexicon

# The order of 第4シリーズの86枚目.
NUMBER_FIRST = {
    "series": re.compile(r"第(?P<number>\d+)シリーズ"),
    "image": re.compile(
        r"(?P<number>\d+)(?:枚目|スライス目|番目のスライス|番(?=[でに)])|(?<=第\d\d)スライス|(?<=第\d{3})スライス)"
    ),
}
# 4:112 anywhere; 4/112, 4-112 and 4, 112 only in brackets or after their words.
SERIES_AND_IMAGE = [
    re.compile(
        r"(?<![\d:/.a-z])(?<!nodule )(?<!lesion )(?<!結節)"
        r"(\d{1,3}):(\d{1,4})(?!\d|[:/.]\d| ?(?:[cm]m|[ap]m|[×x]))"
    ),
    re.compile(
        r"(?:\(#?|se\w*/im\w*[ :]*|(?:key ?|キー)(?:image|画像)[ :]*)"
        r"(\d{1,3})(?:[/、-]|, ?)(\d{1,4})(?=[);,、]|$)"
    ),
]
# A form's "Size (mm): 12 x 9", or 径(12)mm.
UNIT_FIRST = re.compile(r"\(([cm]m)\) ?[:=]? ?([\d.]+(?: ?[×x] ?[\d.]+)*)")
IN_BRACKETS = re.compile(r"\( ?([\d.×x]+) ?\) ?(?=[cm]m)")


@dataclass(frozen=True)
class Measurements:
    """`size_mm` is the longest current diameter of the whole lesion."""

    size_mm: float | None = None
    solid_size_mm: float | None = None
    series_number: int | None = None
    image_number: int | None = None
    previous_size_mm: float | None = None

    def completed_by(self, later: "Measurements") -> "Measurements":
        return Measurements(*(mine or getattr(later, name) for name, mine in vars(self).items()))


@lru_cache(REMEMBERED_TEXTS)
def measure(clause: str, lexicon: Lexicon) -> Measurements:
    if not re.search(r"\d", clause):
        return Measurements()
    clause = IN_BRACKETS.sub(r"\1", UNIT_FIRST.sub(r"\2\1", clause))
    images = _image(lexicon["not_an_image"].sub(" ", clause), lexicon)
    clause = lexicon["other_size"].sub(" ", clause)
    clause = lexicon["not_its_size"].sub(" ", clause)
    solid = lexicon["solid_size"].search(clause)
    whole = lexicon["solid_size"].sub(" ", clause)
    size_mm = find_size_mm(lexicon["size_limit"].sub(" ", whole)) or find_size_mm(whole)
    return Measurements(size_mm, solid and find_size_mm(solid[0]), *images)


def _image(clause: str, lexicon: Lexicon) -> tuple[int | None, int | None]:
    for pattern in SERIES_AND_IMAGE:
        if both := pattern.search(clause):
            return int(both[1]), int(both[2])
    series, image = (
        pattern.search(clause) or lexicon[f"{name}_number"].search(clause)
        for name, pattern in NUMBER_FIRST.items()
    )
    return int(series["number"]) if series else None, int(image["number"]) if image else None
