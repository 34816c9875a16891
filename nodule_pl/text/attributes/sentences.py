"""Sentences with bookmarks, as lines of JSON."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nodule_pl.errors import InputError

RELATIONS = ["relevant", "uncertain", "irrelevant"]
BOOKMARK, OTHER_BOOKMARK = "BOOKMARK", "OTHER_BOOKMARK"
BOOKMARKS = re.compile(r"(?<![A-Za-z_])(OTHER_BOOKMARK|OTHER_BMK|BOOKMARK)(?![A-Za-z_])")
MAX_CHARACTERS = 20_000


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    term: str
    relation: str | None = None


@dataclass(frozen=True)
class Sentence:
    """`mentions` is `None` until they are found. `record` is the line that it came from."""

    text: str
    mentions: tuple[Mention, ...] | None = None
    record: dict[str, Any] = field(default_factory=dict)


def read_sentences(path: Path, *, labelled: bool = False) -> Iterator[Sentence]:
    if not path.is_file():
        raise InputError(f"There is no file at {path}. Check the path.")
    with path.open("rb") as lines:
        for number, line in enumerate(lines, start=1):
            try:
                if line.strip():
                    yield _sentence(json.loads(line), labelled)
            except (json.JSONDecodeError, UnicodeError) as error:
                raise InputError(
                    f"{path}, line {number}: not JSON. Save one object a line, in UTF-8."
                ) from error
            except ValueError as error:
                raise InputError(f"{path}, line {number}: {error}") from error


def _sentence(record: Any, labelled: bool) -> Sentence:
    if (
        not isinstance(record, dict)
        or "sentence_id" not in record
        or not isinstance(record.get("text"), str)
    ):
        raise ValueError('give an object with "sentence_id" and "text".')
    text, mentions = record["text"], record.get("mentions")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"the text is over the limit of {MAX_CHARACTERS:,} characters. Split it.")
    if BOOKMARK not in BOOKMARKS.findall(text):
        raise ValueError(f"the text has no {BOOKMARK}. Put that word where the lesion is meant.")
    if mentions is None and not labelled:
        return Sentence(text, None, record)
    if not isinstance(mentions, list):
        raise ValueError('give "mentions" as a list.')
    return Sentence(text, tuple(_mention(mention, text, labelled) for mention in mentions), record)


def _mention(record: Any, text: str, labelled: bool) -> Mention:
    fields: dict[str, Any] = record if isinstance(record, dict) else {}
    start, end = fields.get("start", ""), fields.get("end", "")
    if not all(type(at) in (int, float) and at % 1 == 0 for at in (start, end)):
        raise ValueError(f"the offsets {start!r} and {end!r} are not both whole numbers.")
    start, end = int(start), int(end)
    if not 0 <= start < end <= len(text):
        raise ValueError(
            f"the offsets {start} to {end} do not lie in the text's {len(text)} characters."
        )
    words, edges = text[start:end], (text[max(at - 1, 0) : at + 1] for at in (start, end))
    if (
        words != words.strip()
        or BOOKMARKS.search(words)
        or any(re.fullmatch("[a-z]{2}", edge) for edge in edges)
    ):
        raise ValueError(
            f"the offsets {start} to {end} give {words!r}, which is not whole words. Count "
            "characters from 0, and give the end as the first one after the mention."
        )
    if labelled and record.get("relation") not in RELATIONS:
        raise ValueError(f'give {words!r} a "relation": one of {", ".join(RELATIONS)}.')
    return Mention(
        start, end, str(record.get("term", words)), record["relation"] if labelled else None
    )
