"""The languages that the reader knows."""

import re
from collections.abc import Callable, Iterator

from nodule_pl.text.en.grammar import English
from nodule_pl.text.ja.grammar import Japanese
from nodule_pl.text.reading.grammar import Grammar
from nodule_pl.text.reading.lexicon import Entries, Language, Lexicon, builtin_terms
from nodule_pl.text.reading.released import without_released
from nodule_pl.text.reading.terms import PATTERN_SIGN

GRAMMARS: dict[Language, type[Grammar]] = {"ja": Japanese, "en": English}
PLAIN_WORDS = re.compile(r"[\w\s･・ﾞﾟ-]+(?:[、，][\w\s･・ﾞﾟ-]+)*")
# YAML takes a Japanese keyboard's commas and spaces for part of a term.
JAPANESE_COMMA = re.compile("[、，]")


def grammar_of(language: Language, changes: Entries | None = None) -> Grammar:
    spell = GRAMMARS[language](Lexicon(language)).normalise
    lists = builtin_terms(language)
    spelt = {
        name: [it for words in patterns for it in _spelt(words, name in lists, spell)]
        for name, patterns in without_released(changes or {}, lists).items()
    }
    return GRAMMARS[language](Lexicon(language, spelt))


def _spelt(words: str, is_in_a_list: bool, spell: Callable[[str], str]) -> Iterator[str]:
    """A change that is plain words, and no pattern, is spelt as the rules see text."""
    is_plain = not PATTERN_SIGN.search(words) if is_in_a_list else PLAIN_WORDS.fullmatch(words)
    if not is_plain:
        yield words.strip("\u3000")
    else:
        yield from filter(None, (spell(term).strip() for term in JAPANESE_COMMA.split(words)))
