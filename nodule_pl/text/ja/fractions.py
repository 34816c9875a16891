"""Spelling a size that is a fraction, or in kanji, as a decimal: 2センチ半, 1/2cm, 2分の1センチ."""

import re

from nodule_pl.text.reading.lexicon import Lexicon

DIGITS = str.maketrans("〇一二三四五六七八九・点", "0123456789..")


def with_decimals(sentences: list[str], lexicon: Lexicon) -> list[str]:
    whole = "\n".join(sentences)
    if "cm" not in whole and "センチ" not in whole and "ミリ" not in whole:
        return sentences
    whole = lexicon["kanji_size"].sub(_from_kanji, whole)
    whole = lexicon["and_a_half"].sub(lambda size: f"{size['whole'] or 0}.5cm", whole)
    whole = lexicon["two_units"].sub(r"\g<whole>.\g<tenths>cm", whole)
    return lexicon["fraction"].sub(_as_decimal, whole).split("\n")


def _from_kanji(number: re.Match[str]) -> str:
    tens, ten, ones = number[0].translate(DIGITS).rpartition("十")
    return f"{tens or 1}{ones or 0}" if ten else ones


def _as_decimal(fraction: re.Match[str]) -> str:
    first, second = int(fraction["first"]), int(fraction["second"])
    above, below = (second, first) if "分" in fraction[0] else (first, second)
    return f"{int(fraction['whole'] or 0) + above / below:.3g}" if above < below else fraction[0]
