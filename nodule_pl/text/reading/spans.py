"""Finding normalised sentences again in the text as it was written."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from itertools import accumulate

from nodule_pl.text.labeller import Span
from nodule_pl.text.reading.characters import fold

ASCII_LETTERS = bytes(chr(code).isalnum() for code in range(256))
CLOSERS = ")）」】+＋-－ー。．.？?！!○×"


def sentence_spans(text: str, sentences: list[str]) -> list[Span]:
    """Where each of the text's normalised sentences starts and ends in it.

    Normalising keeps every letter and digit, in order, so counting them lines the two up.
    """
    letters_so_far = [*accumulate(_letter_counts(text))]
    spans, passed = [], 0
    for sentence in sentences:
        start = bisect_left(letters_so_far, passed + 1)
        passed += sum(_letter_counts(sentence))
        end = bisect_left(letters_so_far, passed) + 1
        while end < len(text) and text[end] in CLOSERS:
            end += 1
        spans.append((start, max(start, end)))
    return spans


def _letter_counts(text: str) -> Iterable[int]:
    return text.encode().translate(ASCII_LETTERS) if text.isascii() else map(_letters_in, text)


@cache
def _letters_in(character: str) -> int:
    """The long-vowel mark does not count, since it and the hyphen turn into each other."""
    return sum(letter.isalnum() and letter != "ー" for letter in fold(character).lower())
