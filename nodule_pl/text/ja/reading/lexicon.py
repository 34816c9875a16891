"""The editable word lists behind the rules."""

import re
from importlib.resources import files
from pathlib import Path

import yaml

from nodule_pl.errors import InputError

REFERENCE = re.compile(r"\{([a-z_]+)\}")
Entries = dict[str, list[str]]


class Lexicon:
    """`lexicon["cavity"]` is that entry as one compiled pattern.

    `changes` replace the built-in entries of the same names.
    """

    def __init__(self, changes: Entries | None = None) -> None:
        self.entries = _builtin_entries() | (changes or {})
        self._patterns = {name: self._compile(name) for name in self.entries}

    def __getitem__(self, name: str) -> re.Pattern[str]:
        return self._patterns[name]

    def _compile(self, name: str) -> re.Pattern[str]:
        try:
            return re.compile(self._expand(name))
        except (re.error, KeyError, RecursionError) as error:
            raise ValueError(f"the entry {name} is not a valid pattern ({error})") from error

    def _expand(self, name: str) -> str:
        either = "|".join(self.entries[name]) or "(?!)"
        return f"(?:{REFERENCE.sub(lambda other: self._expand(other[1]), either)})"


def read_entries(path: Path) -> Entries:
    """The entries of a user's lexicon file, checked."""
    try:
        entries = yaml.safe_load(path.read_bytes())
        if not isinstance(entries, dict):
            raise ValueError("it must map names to lists of patterns")
        known = _builtin_entries()
        for name, patterns in entries.items():
            if name not in known:
                raise ValueError(f"the rules have no entry called {name}")
            if not isinstance(patterns, list) or not all(
                pattern and isinstance(pattern, str) for pattern in patterns
            ):
                raise ValueError(f"the entry {name} must be a list of patterns")
        Lexicon(entries)
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: {error}. Correct it, and save it as UTF-8.") from error
    return entries


def _builtin_entries() -> Entries:
    return dict(yaml.safe_load(files(__package__).joinpath("lexicon_ja.yaml").read_bytes()))
