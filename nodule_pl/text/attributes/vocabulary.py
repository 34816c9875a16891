"""Finding mentions: the longest match of a sentence's lemmas against a vocabulary."""

import re
from pathlib import Path

from nodule_pl.tables.columns import Columns
from nodule_pl.tables.format import AS_FOUND
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import read_table
from nodule_pl.text.attributes.parsing import Parsed
from nodule_pl.text.attributes.sentences import Mention

CATEGORIES = ["body_part", "type", "attribute"]
# Term -> its category, and then its spellings.
Terms = dict[str, list[str]]


class Vocabulary:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self._by_words = {
            tuple(re.findall(r"[^\s-]+", spelling.lower())): term
            for term, (_, *spellings) in reversed(terms.items())
            for spelling in [term, *spellings]
        }
        self._beginnings = {
            words[:end] for words in self._by_words for end in range(1, len(words) + 1)
        }

    def category(self, term: str) -> str | None:
        return self.terms[term][0] if term in self.terms else None

    def find(self, parsed: Parsed) -> tuple[Mention, ...]:
        """A word matches by its lemma or as written, and a hyphen counts as a space."""
        mentions, at = [], 0
        while at < len(parsed.words):
            if match := self._longest_from(parsed, at):
                last, term = match
                mentions.append(Mention(parsed.spans[at][0], parsed.spans[last][1], term))
                at = last
            at += 1
        return tuple(mentions)

    def _longest_from(self, parsed: Parsed, first: int) -> tuple[int, str] | None:
        longest = None
        readings: list[tuple[str, ...]] = [()]
        for at in range(first, len(parsed.words)):
            if parsed.words[at] == "-" and at > first:
                continue
            forms = dict.fromkeys(
                [parsed.words[at], parsed.lemmas[at], parsed.words[at].removesuffix("s")]
            )
            longer = ((*reading, *form.split("-")) for reading in readings for form in forms)
            if not (readings := [reading for reading in longer if reading in self._beginnings]):
                break
            if term := next(filter(None, map(self._by_words.get, readings)), None):
                longest = at, term
        return longest


def read_terms(path: Path | None = None) -> Terms:
    """A table of `term`, `category` and `synonyms` (joined by `|`), or else the built-in one."""
    path, problems = path or Path(__file__).with_name("vocabulary.csv"), Problems()
    columns = Columns(read_table(path.expanduser(), ["term", "category"], AS_FOUND), path, problems)
    columns.text("category", required=True)
    spellings = {
        spelling: name for name in CATEGORIES for spelling in (name, name.replace("_", " "))
    }
    rows = zip(
        columns.ids("term"),
        columns.choices("category", spellings),
        columns.text("synonyms"),
        strict=True,
    )
    terms = {
        term: [category, *filter(None, map(str.strip, others.split("|")))]
        for term, category, others in rows
    }
    problems.raise_if_any()
    return terms
