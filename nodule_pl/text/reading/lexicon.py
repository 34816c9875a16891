"""The words and patterns behind the rules.

Each language has public lists of plain terms, in `lexicon_<language>.yaml`, and private grammar in
`patterns/`: regular expressions that see normalised text, and name other entries in braces.
"""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import filterfalse
from pathlib import Path
from typing import Literal, get_args

import yaml

from nodule_pl.errors import InputError
from nodule_pl.patterns import guard_of
from nodule_pl.text.reading.terms import PATTERN_SIGN, pattern_of, with_plural

Language = Literal["ja", "en"]
Entries = dict[str, list[str]]
REMEMBERED_ANSWERS = 100_000
REFERENCE = re.compile(r"\{([a-z_]+)\}")
# Where a match may start and end. Japanese has no spaces, so there it may do so anywhere.
WORD_EDGE = {"ja": "", "en": "(?!(?<=[a-z])[a-z])"}
ENDS_A_WORD = re.compile(" (?![?*{])")


class Lexicon(dict[str, re.Pattern[str]]):
    """`lexicon["cavity"]` is that entry as one compiled pattern.

    `finds(name, text)` says whether it matches, and `words(name, text)` gives the set of matches.

    `changes` replace the built-in entries of the same names. One that names itself, as in
    `cavity: ['{cavity}', 'hole']`, extends the entry.
    """

    # It fills as it is used, so caches know it by its identity.
    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __init__(self, language: Language, changes: Entries | None = None) -> None:
        self.language, self.changes = language, changes or {}
        self.entries = _changed(_builtin_entries(language), self.changes)
        self.edge = WORD_EDGE[language]
        self._alternatives: dict[str, str] = {}
        # The reader asks about each clause several times, and reports repeat their sentences.
        remembered = lru_cache(REMEMBERED_ANSWERS)
        self.finds = remembered(lambda name, text: self[name].search(text) is not None)
        self.words = remembered(lambda name, text: frozenset(self[name].findall(text)))

    def __reduce__(self) -> tuple[type["Lexicon"], tuple[Language, Entries]]:
        return Lexicon, (self.language, self.changes)

    def __missing__(self, name: str) -> re.Pattern[str]:
        # With no edge before it, `re` finds for itself where a list of terms can start.
        is_plain = not self.edge and name in builtin_terms(self.language)
        pattern = self._either(name)
        self[name] = re.compile(self._source(pattern)) if is_plain else self.compile(pattern)
        return self[name]

    def compile(self, pattern: str) -> re.Pattern[str]:
        """A pattern that is made while reading, and so has no entry."""
        return re.compile(
            f"{self._guard(pattern)}{self.edge}(?:{self._source(pattern)}){self.edge}"
        )

    def masked(self, text: str, mark: str, *names: str) -> str:
        """With the mark over those entries' words, so that a small pattern can refer to them."""
        for name in names:
            text = self[name].sub(lambda words: mark * len(words[0]), text)
        return text

    def with_word(self, name: str, pattern: str) -> "Lexicon":
        patterns = self.changes.get(name, [f"{{{name}}}"])
        return Lexicon(self.language, self.changes | {name: [*patterns, pattern]})

    def terms_and_changes(self) -> Entries:
        """What a text model keeps. The grammar is the code's, and comes with each release."""
        return builtin_terms(self.language) | {name: self.entries[name] for name in self.changes}

    def _either(self, name: str) -> str:
        """The entry's patterns as one. In a list of terms, plain words are no pattern."""
        if name not in self._alternatives:
            patterns = self.entries[name]
            if name in builtin_terms(self.language):
                terms = [*filterfalse(PATTERN_SIGN.search, patterns)]
                patterns = [pattern for pattern in patterns if pattern not in terms]
                if self.language == "en":
                    terms = [form for term in terms for form in with_plural(term)]
                patterns += [pattern_of(terms)] * bool(terms)
            self._alternatives[name] = "|".join(patterns) or "(?!)"
        return self._alternatives[name]

    def _source(self, pattern: str) -> str:
        """With each entry that it names spelt out, and held to whole words."""

        def spelt_out(name: re.Match[str]) -> str:
            # Edges make up most of what `re` must parse, so those that hold already are left out.
            before, after = pattern[: name.start()], pattern[name.end() :]
            is_outermost = before.count("(") == before.count(")")
            starts = before.endswith(" ") or (is_outermost and before[-1:] in "|")
            ends = ENDS_A_WORD.match(after) or (is_outermost and after[:1] in "|")
            source = self._source(self._either(name[1]))
            return (
                f"(?:{'' if starts else self.edge}(?:{source}){'' if ends else self.edge})"
                if self.edge and not (starts and ends)
                else f"(?:{source})"
            )

        return REFERENCE.sub(spelt_out, pattern)

    def _guard(self, pattern: str) -> str:
        """An entry that it names is stood in for by its guard, so that each is parsed once."""
        return guard_of(self._expanded(pattern, lambda entry: f"{self._guard(entry)}."))

    def _expanded(self, pattern: str, expand: Callable[[str], str]) -> str:
        return REFERENCE.sub(lambda name: f"(?:{expand(self._either(name[1]))})", pattern)


def read_entries(path: Path) -> Entries:
    """The entries of a user's lexicon file, in which any one language must find no fault."""
    try:
        tree = yaml.compose(contents := path.read_bytes(), yaml.BaseLoader)
        if not isinstance(tree, yaml.MappingNode):
            raise ValueError("it must map names to lists of terms")
        names = [name.value for name, _ in tree.value]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"the entry {twice[0]} is given twice, so join its two lists")
        entries: Entries = yaml.load(contents, yaml.BaseLoader)
        faults = [fault_in(entries, language) for language in get_args(Language)]
        if all(faults):
            raise ValueError(faults[0])
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: {error}. Correct it, and save it as UTF-8.") from error
    return entries


def fault_in(changes: Entries, language: Language) -> str:
    known = _builtin_entries(language)
    for name, patterns in changes.items():
        if not isinstance(patterns, list) or not all(
            pattern and isinstance(pattern, str) for pattern in patterns
        ):
            return f"the entry {name} must be a list of terms, with quotes round any '{{name}}'"
        for named in [name, *REFERENCE.findall("|".join(patterns))]:
            if named not in known:
                close = get_close_matches(str(named), known, 1)
                return f"the rules have no entry called {named}" + "".join(
                    f" (did you mean {other}?)" for other in close
                )
    lexicon = Lexicon(language, changes)
    for name, patterns in changes.items():
        try:
            if lexicon[name].fullmatch("") and not Lexicon(language)[name].fullmatch(""):
                return f"the entry {name} matches where there is no word"
        except (re.error, RecursionError) as error:
            return f"the entry {name} is not a valid pattern ({error}): {', '.join(patterns)[:200]}"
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
def builtin_terms(language: Language) -> Entries:
    return _load(files(f"nodule_pl.text.{language}") / f"lexicon_{language}.yaml")


@cache
def _builtin_entries(language: Language) -> Entries:
    entries = builtin_terms(language) | _load(files("nodule_pl.text.reading") / "patterns.yaml")
    for file in sorted((files(f"nodule_pl.text.{language}") / "patterns").iterdir(), key=str):
        more = _load(file)
        assert not (twice := entries.keys() & more.keys()), f"{file.name} defines {twice} again"
        entries |= more
    return entries


def _load(file: Traversable) -> Entries:
    """Every value stays text, even `no`. PyYAML's compiled loader is ten times as quick."""
    return dict(yaml.load(file.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
