"""Spelling out sizes that share a unit: "13 and 6 mm", "15→12mm", "current / prior: 13 / 9 mm"."""

import re

from nodule_pl.patterns import compile_guarded
from nodule_pl.places import SIZE
from nodule_pl.text.reading.lexicon import Lexicon

NUMBER = r"\d{1,3}(?:\.\d+)?"
LENGTHS = rf"{NUMBER}(?: ?[×x] ?{NUMBER}){{0,2}}"
MEASURED = rf"{LENGTHS}(?: ?[cm]m)?"
SERIES = compile_guarded(
    rf"(?<![\d./a-z#]){MEASURED}(?: ?(?:[/、・→⇒>]|, |->|vs\.?|versus) ?{MEASURED})+(?![\d/])"
)
UNIT = re.compile("[cm]m")


def with_units(sentence: str, lexicon: Lexicon) -> str:
    def spell_out(sizes: re.Match[str]) -> str:
        if lexicon["numbered"].search(sentence, max(sizes.start() - 20, 0), sizes.start()):
            return sizes[0]
        unit = UNIT.findall(sizes[0])[-1]
        return re.sub(rf"(?>{LENGTHS})(?! ?[cm]m)", rf"\g<0>{unit}", sizes[0])

    sentence = lexicon["images_with_one_word"].sub(
        lambda images: re.sub(r"(?<![\d#])\d+", r"#\g<0>", images["numbers"]), sentence
    )
    return lexicon["sizes_with_one_unit"].sub(spell_out, sentence) if "m" in sentence else sentence


def in_order_of_time(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """After a legend such as "now / previous, mm", 34 / 47 becomes 47mm→34mm."""
    if not SERIES.search("\n".join(sentences)):
        return sentences
    ordered, now_first, unit = [], None, ""
    for sentence in sentences:
        legend = lexicon["legend_of_times"].search(sentence)
        if legend and (SERIES.search(sentence) or not SIZE.search(sentence)):
            now_first = bool(lexicon["time_now"].match(legend[0]))
            unit = next(iter(UNIT.findall(sentence)), "")
            sentence = lexicon["legend_of_times"].sub("", sentence).replace("()", "")
        if now_first is not None and (series := SERIES.search(sentence)):
            sizes = re.findall(rf"{LENGTHS}(?= ?[cm]m)", series[0])
            sizes = sizes if len(sizes) > 1 else re.findall(LENGTHS, series[0])
            now, before = sizes[:2] if now_first else sizes[:-3:-1]
            if own_unit := next(iter(UNIT.findall(series[0])), unit):
                sentence = sentence.replace(series[0], f"{before}{own_unit}→{now}{own_unit}")
        ordered.append(sentence)
    return ordered
