"""Giving a side to a lobe that has one only from an earlier place: 残存する下葉, 対側上葉."""

import re

from nodule_pl.text.reading.lexicon import Lexicon

SIDE = re.compile("[右左](?=[肺上中下sb])")
OPPOSITE = {"右": "左", "左": "右"}


def with_sides(sentences: list[str], lexicon: Lexicon) -> list[str]:
    def sided(lobe: re.Match[str]) -> str:
        side = last_side(lobe.string[: lobe.start()])
        return lobe[0] + (OPPOSITE.get(side, "") if "対" in lobe[0] else side)

    return lexicon["relative_lobe"].sub(sided, "\n".join(sentences)).split("\n")


def last_side(text: str) -> str:
    *_, side = ["", *SIDE.findall(text)]
    return side
