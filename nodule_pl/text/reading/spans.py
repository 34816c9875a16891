"""Finding normalised sentences again in the text as it was written."""

from itertools import accumulate

import numpy as np

from nodule_pl.text.labeller import Span
from nodule_pl.text.reading.characters import fold

CLOSERS = ")）」】+＋-－ー。．.？?！!○×"


class LetterCounts(dict[int, int]):
    """For `str.translate`: how many letters and digits each character is normalised to."""

    def __missing__(self, code: int) -> int:
        # The long-vowel mark does not count, since it and the hyphen turn into each other.
        count = sum(letter.isalnum() and letter != "ー" for letter in fold(chr(code)).lower())
        return self.setdefault(code, count)


LETTER_COUNTS = LetterCounts()


def sentence_spans(text: str, sentences: list[str]) -> list[Span]:
    """Where each of the text's normalised sentences starts and ends in it.

    Normalising keeps every letter and digit, in order, so counting them lines the two up.
    """
    letters_so_far = np.frombuffer(_letter_counts(text), np.uint8).cumsum()
    counts = _letter_counts("".join(sentences))
    edges = [0, *accumulate(map(len, sentences))]
    passed = np.frombuffer(b"\0" + counts, np.uint8).cumsum()[edges]
    starts = letters_so_far.searchsorted(passed[:-1] + 1).tolist()
    spans = []
    for start, end in zip(
        starts, (letters_so_far.searchsorted(passed[1:]) + 1).tolist(), strict=True
    ):
        while end < len(text) and text[end] in CLOSERS:
            end += 1
        spans.append((start, max(start, end)))
    return spans


def _letter_counts(text: str) -> bytes:
    return text.translate(LETTER_COUNTS).encode()
