"""The editable word lists behind the rules."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Literal, get_args

import yaml

from nodule_pl.errors import InputError
from nodule_pl.patterns import guard_of

Language = Literal["ja", "en"]
Entries = dict[str, list[str]]
REFERENCE = re.compile(r"\{([a-z_]+)\}")
# Where a match may start and end. Japanese has no spaces, so there it may do so anywhere.
WORD_EDGE = {"ja": "", "en": "(?!(?<=[a-z])[a-z])"}


class Lexicon:
    """`lexicon["cavity"]` is that entry as one compiled pattern.

    `changes` replace the built-in entries of the same names. One that names itself, as in
    `cavity: ['{cavity}', 'hole']`, extends the entry.
    """

    def __init__(self, language: Language, changes: Entries | None = None) -> None:
        self.language = language
        self.entries = _changed(_builtin_entries(language), changes or {})
        self._patterns: dict[str, re.Pattern[str]] = {}

    def __getitem__(self, template: str) -> re.Pattern[str]:
        """An entry by its name, or a pattern of the grammar's that names entries in braces."""
        try:
            return self._patterns[template]
        except KeyError:
            source = self._source(self.entries.get(template, [template]))
            return self._patterns.setdefault(template, re.compile(source))

    def finds(self, template: str, text: str) -> bool:
        return self[template].search(text) is not None

    def with_word(self, name: str, pattern: str) -> "Lexicon":
        return Lexicon(self.language, self.entries | {name: [*self.entries[name], pattern]})

    def _source(self, patterns: list[str]) -> str:
        edge = WORD_EDGE[self.language]
        whole = self._joined(patterns, self._source)
        return f"{self._guard(patterns)}{edge}(?:{whole}){edge}"

    def _guard(self, patterns: list[str]) -> str:
        """An entry that they name is stood in for by its guard, so that each is parsed once."""
        return guard_of(self._joined(patterns, lambda entry: f"{self._guard(entry)}."))

    def _joined(self, patterns: list[str], expand: Callable[[list[str]], str]) -> str:
        either = "|".join(patterns) or "(?!)"
        return REFERENCE.sub(lambda name: f"(?:{expand(self.entries[name[1]])})", either)


def read_entries(path: Path) -> Entries:
    """The entries of a user's lexicon file, in which any one language must find no fault."""
    try:
        entries = yaml.safe_load(path.read_bytes())
        if not isinstance(entries, dict):
            raise ValueError("it must map names to lists of patterns")
        faults = [fault_in(entries, language) for language in get_args(Language)]
        if all(faults):
            raise ValueError(faults[0])
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: {error}. Correct it, and save it as UTF-8.") from error
    return entries


def fault_in(changes: Entries, language: Language) -> str:
    for name, patterns in changes.items():
        if name not in _builtin_entries(language):
            return f"the rules have no entry called {name}"
        if not isinstance(patterns, list) or not all(
            pattern and isinstance(pattern, str) for pattern in patterns
        ):
            return f"the entry {name} must be a list of patterns"
    lexicon = Lexicon(language, changes)
    for name in changes:
        try:
            if lexicon[name].fullmatch("") and not Lexicon(language)[name].fullmatch(""):
                return f"the entry {name} matches where there is no word"
        except (re.error, KeyError, RecursionError) as error:
            return f"the entry {name} is not a valid pattern ({error})"
    return ""


def _changed(builtin: Entries, changes: Entries) -> Entries:
    return builtin | {
        name: [
            pattern
            for given in patterns
            for pattern in (builtin.get(name, []) if given == f"{{{name}}}" else [given])
        ]
        for name, patterns in changes.items()
    }


@cache
def _builtin_entries(language: Language) -> Entries:
    file = files(f"nodule_pl.text.{language}").joinpath(f"lexicon_{language}.yaml")
    # Where PyYAML has its compiled loader, that is ten times as quick.
    return dict(yaml.load(file.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
