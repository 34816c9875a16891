"""Rows that are read together with their report, and not in its place.

What such a row adds or overrules is for the reader to say, once it is appended.
"""

import re

from nodule_pl.sources.pacs.report import Report
from nodule_pl.sources.pacs.versions import (
    ADDENDUM,
    CORRECTION,
    REISSUE,
    folded,
    is_cancelled,
    status_of,
)

HEADING_CHARACTERS = 16
# The words of a correction that names its error, and so does not stand alone.
ERRATUM = re.compile(
    r"should (?:read|have)|rather than|instead of|, not |\berror|incorrect|ではなく|誤|正しくは"
)
OF_THE_LUNG = re.compile(
    r"肺|[上中下]葉|結節|腫瘤|病変|陰影|充実|すりガラス"
    r"|lung|pulmon|lobe|nodul|mass|lesion|opacit|solid|ground.?glass|gg[no]"
)
SENTENCE_END = re.compile(r"[。\n]|\.(?:\s|$)")


def is_addendum(report: Report) -> bool:
    """By its heading or its status. A short correction counts, and a report reissued does not."""
    text = folded(report["text"])
    opening = text[:HEADING_CHARACTERS]
    is_erratum = CORRECTION.search(opening) and ERRATUM.search(text)
    is_marked = ADDENDUM.search(opening) or ADDENDUM.fullmatch(status_of(report))
    return bool(text and (is_marked or is_erratum) and not REISSUE.search(text))


def corrects(addendum: Report) -> bool:
    return any(words.search(folded(addendum["text"])) for words in (CORRECTION, ERRATUM))


def is_idle(report: Report) -> bool:
    """An addendum that corrects nothing, and says nothing of the lungs."""
    is_of_the_lung = OF_THE_LUNG.search(folded(report["text"]))
    return is_addendum(report) and not (is_of_the_lung or corrects(report))


def addenda_among(versions: list[Report]) -> list[Report]:
    """Those to be appended. A retraction, or a row that repeats its report, is a version of it.

    Where all are addenda, the longest stands for the report.
    """
    originals = [version for version in versions if not is_addendum(version)]
    originals = originals or sorted(versions, key=lambda version: len(version["text"]))[-1:]
    return [
        version
        for version in versions
        if version not in originals
        and not is_cancelled(version)
        and (not version.fault or is_idle(version))
        and not any(_repeats(version, original) for original in originals)
    ]


def appended(addendum: Report, text: str) -> str:
    """Under a heading, by which the reader knows it."""
    added = addendum["text"]
    if not any(
        words.search(folded(added)[:HEADING_CHARACTERS]) for words in (ADDENDUM, CORRECTION)
    ):
        added = f"{'【追記】' if re.search('[ぁ-ん一-龥]', added) else 'ADDENDUM:'}\n{added}"
    return f"{text}\n{added}"


def _repeats(version: Report, original: Report) -> bool:
    """Whether it holds most of the original's sentences, by their length."""
    text = folded(version["text"])
    sentences = [sentence.strip() for sentence in SENTENCE_END.split(folded(original["text"]))]
    repeated = [sentence for sentence in sentences if sentence in text]
    return 2 * sum(map(len, repeated)) > sum(map(len, sentences))
