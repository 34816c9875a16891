"""Where in the lung a lesion lies, and how large it is."""

import re
from dataclasses import dataclass

SIDES = {
    "right": re.compile(r"右(?![0-9]|第)|(?<![a-z])(?:right|rt|r[uml]l)(?![a-z])"),
    "left": re.compile(r"左(?![0-9]|第)|舌区|上区|(?<![a-z])(?:left|lt|l[ul]l|lingula)(?![a-z])"),
}
LOBES = {
    "upper": re.compile(r"上葉|上区|舌区|肺尖|upper|lingula|(?<![a-z])[rl]ul(?![a-z])"),
    "middle": re.compile(r"中葉|middle|(?<![a-z])rml(?![a-z])"),
    "lower": re.compile(r"下葉|肺底|lower|(?<![a-z])[rl]ll(?![a-z])"),
}
SEGMENT = re.compile(r"(?<![a-z])s(10|[1-9])")
_NUMBER = r"\d+(?:\.\d+)?"
SIZE = re.compile(
    rf"(?<![\d.])({_NUMBER}(?:(?:[cm]m)?[×x*]{_NUMBER})*)(mm|cm|ミリ|センチ)(?!厚|スライス)"
)


@dataclass(frozen=True)
class Place:
    """Each part is `None` where it is not stated, or is stated in more than one way."""

    side: str | None = None
    lobe: str | None = None
    segment: int | None = None

    def __bool__(self) -> bool:
        return bool(self.side or self.lobe or self.segment)

    def conflicts_with(self, other: "Place", *, by_segment: bool = True) -> bool:
        pairs: list[tuple[object, object]] = [(self.side, other.side), (self.lobe, other.lobe)]
        if by_segment:
            pairs.append((self.segment, other.segment))
        return any(mine and theirs and mine != theirs for mine, theirs in pairs)


def find_place(text: str) -> Place:
    """From normalised text, in Japanese (右上葉, 左s6) or English (rul, left lower lobe)."""
    sides = [side for side, pattern in SIDES.items() if pattern.search(text)]
    lobes = [lobe for lobe, pattern in LOBES.items() if pattern.search(text)]
    segments = {int(number) for number in SEGMENT.findall(text)}
    side = sides[0] if len(sides) == 1 else "right" if lobes == ["middle"] else None
    segment = segments.pop() if len(segments) == 1 else None
    if lobes:
        return Place(side, lobes[0] if len(lobes) == 1 else None, segment)
    return Place(side, _lobe_of(segment, side), segment)


def find_size_mm(text: str) -> float | None:
    """The largest length that normalised text gives."""
    return max(find_sizes_mm(text), default=None)


def find_sizes_mm(text: str) -> list[float]:
    return [
        float(number) * (10 if unit in ("cm", "センチ") else 1)
        for numbers, unit in SIZE.findall(text)
        for number in re.findall(_NUMBER, numbers)
    ]


def _lobe_of(segment: int | None, side: str | None) -> str | None:
    if segment in (4, 5):
        return {"right": "middle", "left": "upper", None: None}[side]
    return None if segment is None else "upper" if segment <= 3 else "lower"
