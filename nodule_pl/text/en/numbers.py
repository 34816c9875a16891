"""Sizes as plain decimals: "one and a half centimetres", "1 1/2 cm" and "1½ cm" are all 1.5."""

import re

from nodule_pl.patterns import compile_guarded

UP_TO_NINETEEN = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
VALUES = {word: value for value, word in enumerate(UP_TO_NINETEEN.split())} | {
    word: 10 * value for value, word in enumerate(TENS.split(), 2)
}
PARTS = {"half": 2, "third": 3, "quarter": 4}
MM_PER_INCH = 25.4

_WORD, _PART = f"(?:{'|'.join(VALUES)})", f"({'|'.join(PARTS)})s?"
_WHOLE = rf"(?:(?:{TENS.replace(' ', '|')}) (?=[a-z]))?{_WORD}"
_UNIT = r"(?:[cm]m|(?:milli|centi)met(?:er|re)s?|inch(?:es)?)\b"
_THEN_A_UNIT = rf"(?=(?: (?:by|x|to) (?:[\d./]+|{_WORD}|point| ){{1,9}}){{0,2}}?[ -]?{_UNIT})"
UNIT = re.compile("mm|cm|met[er]|inch")
NOT_DECIMAL = compile_guarded(rf"[/⁄][2348]\b|inch|\b(?:{_WORD}|{_PART})\b")
IN_WORDS = re.compile(
    rf"\b({_WHOLE})?(?:(?: |\b)point ({_WORD}))?\b(?<=[a-z])"
    rf"(?:{_THEN_A_UNIT}|(?= and (?:an?|one|three) {_PART} {_UNIT}))"
)
PART_AFTER_THE_UNIT = re.compile(rf"\b(an?|\d+) ({_UNIT}) and a half")
PART_IN_WORDS = re.compile(
    rf"\b(?:(\d+) and )?(?:(an?|one|two|three) )?{_PART}(?: of)?(?: an?)? (?={_UNIT})"
)
# NFKC makes 1½ into 11⁄2, with a slash of its own.
FRACTION = re.compile(
    r"(?<![\d./])(?:(\d{1,2})(?: and |[ -]|(?=\d⁄)))?([1-7])[/⁄]([2348])(?!\d)"
    r"(?=(?: ?(?:by|[x×]) ?[\d./⁄ -]+)*[ -]?(?:of an? )?(?:cm|centimet|inch)"
    r"|(?<=⁄.) ?m|(?<=\d 1/2) ?m)"
    r"(?: of an?)?"
)
INCHES = re.compile(r"(\d*\.?\d+)[ -]?inch(?:es)?\b")


def with_decimals(sentence: str) -> str:
    if not (UNIT.search(sentence) and NOT_DECIMAL.search(sentence)):
        return sentence
    sentence = IN_WORDS.sub(_number, sentence)
    sentence = PART_AFTER_THE_UNIT.sub(
        lambda size: f"{size[1] if size[1].isdigit() else 1}.5 {size[2]}", sentence
    )
    sentence = PART_IN_WORDS.sub(
        lambda part: f"{_mixed(part[1], VALUES.get(part[2], 1), PARTS[part[3]])} ", sentence
    )
    sentence = FRACTION.sub(_fraction, sentence)
    return INCHES.sub(lambda size: f"{float(size[1]) * MM_PER_INCH:.1f} mm", sentence)


def _number(words: re.Match[str]) -> str:
    if not words[0]:
        return ""
    whole = sum(VALUES[word] for word in (words[1] or "").split())
    return f"{whole}.{VALUES[words[2]]}" if words[2] else str(whole)


def _fraction(digits: re.Match[str]) -> str:
    above, below = int(digits[2]), int(digits[3])
    return _mixed(digits[1], above, below) if above < below else digits[0]


def _mixed(whole: str | None, above: int, below: int) -> str:
    return f"{round(int(whole or 0) + above / below, 2):g}"
