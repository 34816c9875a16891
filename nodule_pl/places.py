"""Where in the lung a lesion lies, and how large it is."""

import re
from dataclasses import dataclass
from functools import lru_cache

from nodule_pl.patterns import compile_guarded

# The reader asks about each clause several times, and reports repeat their stock sentences.
REMEMBERED_TEXTS = 20_000
_WORD = r"(?<![a-z'])(?:{})(?![a-z])"
# A bare r or l names a side only before a place, or as a form's answer.
_INITIAL = r"{0}(?= (?:upper|mid|lower|lung|apex|base|hil))|(?<=[:=] ){0}|(?<=[:=]){0}"
SIDES = {
    "right": compile_guarded(
        "右(?![0-9]|第)|"
        + _WORD.format(
            "right(?! (?:up against|next to|beside|against|above|below|under|behind))|rt|r[uml]l|"
            + _INITIAL.format("r")
        )
    ),
    "left": compile_guarded(
        "左(?![0-9]|第)|舌区|(?<!葉)上大?区|"
        + _WORD.format("left|lt|l[ul]l|lingular?|" + _INITIAL.format("l"))
    ),
}
# "Lower in the lobe" and "its upper part" name no lobe.
_LEVEL = _WORD + "(?! (?:part|portion|aspect|pole|margin|border|edge|in |down|dens|atten|than))"
LOBES = {
    "upper": compile_guarded(
        "上葉|(?<!下葉)上大?区|舌区|上(?=[中下]葉)|(?<=葉:)上|"
        + _LEVEL.format("upper|lingular?|[rl]?ul|superior lobe")
    ),
    "middle": compile_guarded(
        "中葉|中(?=下葉)|(?<=葉:)中|" + _LEVEL.format(r"middle|mid lobe|rml|(?<=t\. )ml|(?<=t )ml")
    ),
    "lower": compile_guarded("下葉|(?<=葉:)下|" + _LEVEL.format("lower|[rl]?ll|inferior lobe")),
}
# These give the lobe only where none is named.
ENDS = {
    "upper": compile_guarded(r"肺尖|(?<![a-z])(?:ap(?:ex|ical|ico|ices)|pancoast|superior sulcus)"),
    "lower": compile_guarded(r"肺底|(?<![a-z])(?:bases?|basilar)(?![a-z])|basal(?![a-z])"),
}
MAY_NAME_A_PLACE = re.compile("[右左葉区尖底abelprstu]")
MAY_HAVE_A_UNIT = re.compile("mm|cm|metr|meter|ミリ|センチ")
HILUM = re.compile("肺門|hilar|hilum")  # It lies in no lobe.
SEGMENT = compile_guarded(
    r"(?:(?<![a-z])s|segment s?|[右左]b)(10|[1-9])(?!\d|\.\d| ?[cm]m| ?[x×] ?\d|[/ ,:]+i\d)"
)
# The segments of each lobe, by the words that come before "segment".
SEGMENT_NAMES = {
    "upper": {
        "superior lingul": 4,
        "inferior lingul": 5,
        "apic": 1,
        "posterior": 2,
        "anterior": 3,
        "superior": 4,
        "inferior": 5,
    },
    "middle": {"lateral": 4, "medial": 5},
    "lower": {"superior": 6, "apic": 6, "medi": 7, "anter": 8, "later": 9, "poster": 10},
}
NAMED_SEGMENT = compile_guarded(r"((?:[a-z]+ )?(?:basal|basilar|lingular)|[a-z]+) seg")
_NUMBER = r"(?:\d+(?:\.\d+|,\d(?!\d))?|\.\d+)"
_AXIS = r"(?: ?\([a-z]{2,5}\))?"  # 3.9 (ap) x 3.1 (tr) cm
_UNIT = r"(?:mm|cm|millimet(?:er|re)|centimet(?:er|re)|ミリ|センチ)"
_LENGTHS = rf"{_NUMBER}(?:{_AXIS} ?(?:[×x*]|by|and) ?{_NUMBER}){{0,4}}"
SIZE = compile_guarded(
    rf"(?<![\d.])(?<!image )(?<!series )({_LENGTHS}){_AXIS}[ -]?({_UNIT})s?"
    r"(?!厚|スライス|\^?[23](?!\d)|hg|ol)"
)


@dataclass(frozen=True)
class Place:
    """Each part is `None` where it is not stated, or is stated in more than one way."""

    side: str | None = None
    lobe: str | None = None
    segment: int | None = None

    def __bool__(self) -> bool:
        return bool(self.side or self.lobe or self.segment)

    def completed_by(self, other: "Place") -> "Place":
        """With the parts that it lacks, unless the other lies elsewhere."""
        if not other or self.conflicts_with(other):
            return self
        return Place(
            self.side or other.side, self.lobe or other.lobe, self.segment or other.segment
        )

    def opposite(self) -> "Place":
        """The same lobe of the other lung, which has no middle one."""
        side = {"left": "right", "right": "left", None: None}[self.side]
        return Place(side) if self.lobe == "middle" else Place(side, self.lobe, self.segment)

    def conflicts_with(self, other: "Place", *, by_segment: bool = True) -> bool:
        return (
            _differ(self.side, other.side)
            or _differ(self.lobe, other.lobe)
            or (by_segment and _differ(self.segment, other.segment))
        )


NOWHERE = Place()


@lru_cache(REMEMBERED_TEXTS)
def find_place(text: str) -> Place:
    """From normalised text, in Japanese (右上葉, 左s6) or English (rul, left lower lobe)."""
    if not MAY_NAME_A_PLACE.search(text):
        return NOWHERE
    sides, lobes, segments = _places_in(text)
    side = sides[0] if len(sides) == 1 else None
    segment = min(segments) if len(segments) == 1 else None
    lobes = lobes or [*{_lobe_of(number, side) for number in segments}] or _ends_in(text)
    lobe = lobes[0] if len(lobes) == 1 else None
    if lobe == "middle" and not sides:
        side = "right"
    return Place(side, lobe, segment or _named_segment(text, lobe))


def names_two_places(text: str) -> bool:
    sides, lobes, segments = _places_in(text)
    side = sides[0] if sides else None
    lobes = [*lobes, *(_lobe_of(number, side) for number in segments), *_ends_in(text)]
    return len(sides) > 1 or len({*lobes}) > 1 or len(segments) > 1


@lru_cache(REMEMBERED_TEXTS)
def find_size_mm(text: str) -> float | None:
    """The largest length that normalised text gives."""
    return max(find_sizes_mm(text), default=None) if MAY_HAVE_A_UNIT.search(text) else None


def find_sizes_mm(text: str) -> list[float]:
    return [
        round(float(number.replace(",", ".")) * (10 if unit[0] in "cセ" else 1), 2)
        for numbers, unit in SIZE.findall(text)
        for number in re.findall(_NUMBER, numbers)
    ]


@lru_cache(REMEMBERED_TEXTS)
def _places_in(text: str) -> tuple[list[str], list[str | None], set[int]]:
    return (
        [side for side, pattern in SIDES.items() if pattern.search(text)],
        [lobe for lobe, pattern in LOBES.items() if pattern.search(text)],
        {int(number) for number in SEGMENT.findall(text)},
    )


def _differ(mine: object, theirs: object) -> bool:
    return bool(mine and theirs and mine != theirs)


def _ends_in(text: str) -> list[str | None]:
    return [lobe for lobe, pattern in ENDS.items() if pattern.search(text)]


def _lobe_of(segment: int | None, side: str | None) -> str | None:
    if segment in (4, 5):
        return {"right": "middle", "left": "upper", None: None}[side]
    return None if segment is None else "upper" if segment <= 3 else "lower"


def _named_segment(text: str, lobe: str | None) -> int | None:
    if lobe is None or len(names := NAMED_SEGMENT.findall(text)) != 1:
        return None
    numbers = (
        number for start, number in SEGMENT_NAMES[lobe].items() if names[0].startswith(start)
    )
    return next(numbers, None)
