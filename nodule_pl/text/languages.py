"""The languages that the reader knows."""

from nodule_pl.text.en.grammar import English
from nodule_pl.text.ja.grammar import Japanese
from nodule_pl.text.reading.grammar import Grammar
from nodule_pl.text.reading.lexicon import Entries, Language, Lexicon

GRAMMARS: dict[Language, type[Grammar]] = {"ja": Japanese, "en": English}


def grammar_of(language: Language, changes: Entries | None = None) -> Grammar:
    return GRAMMARS[language](Lexicon(language, changes))
