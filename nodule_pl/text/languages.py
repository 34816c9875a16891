"""The languages that the reader knows."""

from nodule_pl.text.en.grammar import English
from nodule_pl.text.ja.grammar import Japanese
from nodule_pl.text.reading.grammar import Grammar
from nodule_pl.text.reading.lexicon import Entries, Language, Lexicon
from nodule_pl.text.reading.released import without_released
from nodule_pl.text.reading.terms import PLAIN_WORDS

GRAMMARS: dict[Language, type[Grammar]] = {"ja": Japanese, "en": English}


def grammar_of(language: Language, changes: Entries | None = None) -> Grammar:
    """A change that is plain words, and no pattern, is spelt as the rules see text."""
    spell = GRAMMARS[language](Lexicon(language)).normalise
    spelt = {
        name: [spell(words) if PLAIN_WORDS.fullmatch(words) else words for words in patterns]
        for name, patterns in without_released(changes or {}).items()
    }
    return GRAMMARS[language](Lexicon(language, spelt))
