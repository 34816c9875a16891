"""Spelling out sizes that share a unit: "13 and 6 mm", "15→12mm", "current / prior: 13 / 9 mm"."""

import re

from nodule_pl.patterns import compile_guarded
from nodule_pl.places import SIZE
from nodule_pl.text.reading.lexicon import Lexicon

NUMBER = r"\d{1,3}(?:\.\d+)?"
LENGTHS = rf"{NUMBER}(?: ?[×x] ?{NUMBER}){{0,2}}"
MEASURED = rf"{LENGTHS}(?: ?[cm]m)?"
THEN = r" ?(?:[/、・→⇒>(]|, |->|vs\.?|versus) ?"
SERIES = compile_guarded(rf"(?<![\d./a-z#]){MEASURED}(?:{THEN}{MEASURED}\)?)+(?:[cm]m)?(?![\d/])")
UNIT, YEAR = re.compile("[cm]m"), re.compile(r"19\d\d|20\d\d")
MAY_BE_A_SERIES = re.compile(rf"[0-9](?: ?[cm]m)?{THEN}\d")
TWO_NUMBERS = re.compile(r"\d(?:[,、・/と→⇒>-]| and| to|から| [/→=-]| ?[cm]m \(\w+[:.]?)+ ?\d")
# A form's "Size (mm): 12 x 9", or 径(12)mm.
UNIT_FIRST = re.compile(r" ?[(_]([cm]m)\)?[ :=]*([\d.]+(?: ?[×x] ?[\d.]+)*)")
IN_BRACKETS = re.compile(r"(?<!\d)[(\[] ?([\d.×x]+) ?[)\]] ?(?=[cm]m)")
UNIT_APART = re.compile(r"[()\]_] ?[cm]m")
WHEN = rf"[^:]{{0,12}}{YEAR.pattern}[^:]{{0,20}}|today|current|今回"
DATED = re.compile(rf"(?:{WHEN}): ?{LENGTHS} ?[cm]m$")


def with_units(sentence: str, lexicon: Lexicon) -> str:
    def spell_out(sizes: re.Match[str]) -> str:
        if lexicon["numbered"].search(sentence, max(sizes.start() - 20, 0), sizes.start()):
            return sizes[0]
        unit = UNIT.findall(sizes[0])[-1]
        return re.sub(rf"(?>{LENGTHS})(?! ?[cm]m)", rf"\g<0>{unit}", sizes[0])

    if not TWO_NUMBERS.search(sentence):
        return sentence
    sentence = lexicon["images_with_one_word"].sub(
        lambda images: re.sub(r"(?<![\d#])\d+", r"#\g<0>", images["numbers"]), sentence
    )
    return lexicon["sizes_with_one_unit"].sub(spell_out, sentence) if "m" in sentence else sentence


def with_plain_sizes(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """Each size is followed by its unit, and an earlier one by an arrow."""
    text = "\n".join(sentences)
    if YEAR.search(text):
        sentences = _with_dated_lines_joined(sentences, lexicon)
    if MAY_BE_A_SERIES.search(text):
        sentences = _in_order_of_time(sentences, lexicon)
    if UNIT_APART.search(text):
        sentences = [IN_BRACKETS.sub(r"\1", UNIT_FIRST.sub(r":\2\1", it)) for it in sentences]
    return sentences


def _in_order_of_time(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """After a legend such as "now / previous, mm", 34 / 47 becomes 47mm→34mm."""
    ordered, now_first, unit = [], None, ""
    for sentence in sentences:
        legend = lexicon["legend_of_times"].search(sentence)
        if legend and (SERIES.search(sentence) or not SIZE.search(sentence)):
            now_first = any(
                lexicon[name].match(legend[0]) for name in ("time_now", "old_in_brackets")
            )
            unit = next(iter(UNIT.findall(sentence)), "")
            sentence = lexicon["legend_of_times"].sub("", sentence).replace("()", "")
        for series in SERIES.findall(sentence) if now_first is not None else []:
            sizes = re.findall(rf"{LENGTHS}(?= ?[cm]m)", series)
            sizes = sizes if len(sizes) > 1 else re.findall(LENGTHS, series)
            now, before = sizes[:2] if now_first else sizes[:-3:-1]
            if own_unit := next(iter(UNIT.findall(series)), unit):
                sentence = sentence.replace(series, f"{before}{own_unit}→{now}{own_unit}")
        ordered.append(sentence)
    return ordered


def _with_dated_lines_joined(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """Of lines that each give only a date and a size, the last two are what counts."""
    dated = [at for at, text in enumerate(sentences) if DATED.match(text)]
    if len(dated) < 2 or dated[-1] - dated[0] >= len(dated):
        return sentences
    lines = [sentences[at] for at in dated]
    years = [YEAR.findall(line) for line in lines]
    if lexicon["time_now"].search(lines[0]) or (years[0] and years[-1] and years[0] > years[-1]):
        lines.reverse()
    before, now = (line.rpartition(":")[2].strip() for line in lines[-2:])
    joined = [""] * (len(dated) - 1) + [f"{before}→{now}"]
    return sentences[: dated[0]] + joined + sentences[dated[-1] + 1 :]
