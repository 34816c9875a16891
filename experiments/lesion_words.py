"""A report's lesions in a few words each, as the `lesions` column of a labelled table has them.

"right upper 15mm #40 was12 larger solid; left lower 4mm" is two lesions, the main one first. A
lesion of which nothing is stated is "-", and a report without any is "none".
"""

import pandas as pd

from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.text.labeller import FOUND, Lesion


def words_of(lesions: list[Lesion]) -> list[set[str]]:
    return [_words(lesion) for lesion in lesions if lesion.status == FOUND]


def parse(cell: str) -> list[set[str]]:
    return [] if cell == "none" else [{*lesion.split()} - {"-"} for lesion in cell.split(";")]


def is_wholly_right(lesions: list[Lesion], cell: str) -> bool:
    """Every lesion, with all that is stated of it and no more, in any order."""
    return sorted(map(sorted, words_of(lesions))) == sorted(map(sorted, parse(cell)))


def with_main_labels(table: pd.DataFrame) -> pd.DataFrame:
    """With a column for each label of the main lesion."""
    main = [next(iter(parse(cell)), set()) for cell in table["lesions"]]
    return table.assign(**{name: [int(name in words) for words in main] for name in REPORT_LABELS})


def _words(lesion: Lesion) -> set[str]:
    measured = lesion.measured
    numbers = {
        "{:g}mm": measured.size_mm,
        "#{}": measured.image_number,
        "was{:g}": measured.previous_size_mm,
    }
    words = [lesion.place.side, lesion.place.lobe, lesion.change]
    words += [form.format(number) for form, number in numbers.items() if number]
    words += [name for name, value in zip(REPORT_LABELS, lesion.labels, strict=True) if value]
    return {word for word in words if word}
