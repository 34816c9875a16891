"""English, as the reader needs it."""

import re
from collections.abc import Iterator

from nodule_pl.text.en import scope, sentences
from nodule_pl.text.en.clauses import split_clauses
from nodule_pl.text.en.context import under_its_organ, with_cancers_named, with_denied_items
from nodule_pl.text.en.elsewhere import clause_of_another_thing
from nodule_pl.text.en.history import present_tense, without_own_date
from nodule_pl.text.en.openings import QuickLexicon
from nodule_pl.text.en.skimming import skimmed
from nodule_pl.text.en.subjects import describe, with_asides
from nodule_pl.text.en.typos import without_typos
from nodule_pl.text.en.vocabulary import is_familiar
from nodule_pl.text.en.wording import in_plain_words
from nodule_pl.text.reading.grammar import Clause, Grammar, Stance, Term
from nodule_pl.text.reading.lexicon import Lexicon

ENGLISH = re.compile(
    r"\b(?:the|an?|is|are|in|of|with|no|and|nodules?|mass|lesions?|lungs?|lobe|[rl][uml]l|normal"
    r"|clear|unremarkable|negative|stable|solid|gg[no]|chest|lingular?|following|show(?:s|ed|ing))\b"
)
JAPANESE = re.compile("[ぁ-んァ-ヶ一-龥]")
# The work grows faster than the length, so a run-on sentence is read in stretches.
STRETCH = re.compile(r".{1,700}(?:[,;]|$)|.{1,700}(?: |$)|.{700}")
ENDINGS, SHORTEST_STEM = "e|e?s|ed|ing|ions?|y|ies|ly|ness", 4
ENDING = re.compile(f"(?:{ENDINGS})$")


class English(Grammar):
    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(QuickLexicon(lexicon.language, lexicon.changes))

    def normalise(self, text: str) -> str:
        return sentences.normalise(text)

    def split_lines(self, text: str) -> list[list[str]]:
        return sentences.split_lines(text, self.lexicon)

    def is_language_of(self, sentences: list[str]) -> bool:
        """A Japanese heading, or a name, does not make a report Japanese."""
        japanese = [
            text for text in sentences if not text.isascii() and len(JAPANESE.findall(text)) > 4
        ]
        return any(map(ENGLISH.search, sentences)) and len(japanese) < len(sentences) / 2

    def undate(self, sentences: list[str]) -> list[str]:
        """The sentences are also reworded here, since those of `split_lines` keep every letter."""
        lexicon = self.lexicon
        sentences = [without_typos(sentence, lexicon) for sentence in sentences]
        plain = [text and in_plain_words(text, lexicon) for text in skimmed(sentences, lexicon)]
        in_context = with_cancers_named([*with_denied_items(plain, lexicon)], lexicon)
        return under_its_organ(without_own_date(in_context, lexicon), lexicon)

    def split_clauses(self, sentence: str) -> Iterator[Clause]:
        if elsewhere := clause_of_another_thing(sentence, self.lexicon):
            yield elsewhere
            return
        for stretch in STRETCH.findall(sentence):
            now = self.lexicon["not_the_nodules"].sub("_", present_tense(stretch, self.lexicon))
            if self.lexicon.finds("hint_of_pathology", now):
                now = self.lexicon["under_the_microscope"].sub("", now)
            yield from with_asides(
                [describe(text, self.lexicon) for text in split_clauses(now, self.lexicon)]
            )

    def terms(self, name: str, clause: str, earlier: str) -> Iterator[Term]:
        return scope.terms(name, clause, self.lexicon)

    def stance(self, clause: str, thing: re.Match[str]) -> Stance:
        return scope.stance(clause, thing, self.lexicon)

    def words(self, sentence: str) -> list[str]:
        return re.findall(r"[a-z]+|[^a-z]+", sentence)

    def is_content(self, word: str) -> bool:
        return word.isalpha() and not self.lexicon["small_word"].fullmatch(word)

    def _is_unknown(self, word: str) -> bool:
        return self.is_content(word) and not is_familiar(word, self.lexicon)

    def any_form(self, word: str) -> str:
        stem = ENDING.sub("", word)
        return rf"{stem}(?:{ENDINGS})?" if len(stem) >= SHORTEST_STEM else word
