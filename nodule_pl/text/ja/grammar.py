"""Japanese, as the reader needs it."""

import re
from collections.abc import Iterator

from nodule_pl.text.ja import scope
from nodule_pl.text.ja.clauses import clause_groups
from nodule_pl.text.ja.forms import with_plain_answers
from nodule_pl.text.ja.fractions import with_decimals
from nodule_pl.text.ja.history import (
    carried_forward,
    present_tense,
    with_quotations_dated,
    without_own_date,
)
from nodule_pl.text.ja.normalise import normalise
from nodule_pl.text.ja.sentences import split_lines
from nodule_pl.text.ja.sides import with_sides
from nodule_pl.text.ja.skimming import is_about_an_organ, skimmed
from nodule_pl.text.ja.subjects import about_something_else, describe
from nodule_pl.text.ja.tagger import split_words, tagger
from nodule_pl.text.ja.verdicts import with_verdicts
from nodule_pl.text.reading.grammar import Clause, Grammar, Stance, Term

# Kana, or the words by which a report in kanji alone shows that it is not Chinese.
JAPANESE = re.compile(r"[ぁ-んァ-ヶ]|[右左]s\d|結節|腫瘤|石灰化|腫大|胸水|[上中下]葉.*gg[no]")
# The work grows faster than the length, so a run-on sentence is read in stretches, cut at commas.
LONGEST_STRETCH = 200
STRETCH = re.compile(rf".{{1,{LONGEST_STRETCH}}}(?:、|$)|.{{{LONGEST_STRETCH}}}")
HIRAGANA = re.compile(r"[ぁ-んー]+")
NAMING = {"名詞", "形状詞", "副詞"}
# Each of these rewrites sentences, so that they can be read without the others.
IN_CONTEXT = [
    with_plain_answers,
    with_decimals,
    with_quotations_dated,
    without_own_date,
    carried_forward,
    with_sides,
    with_verdicts,
    skimmed,
]


class Japanese(Grammar):
    def normalise(self, text: str) -> str:
        return normalise(text)

    def split_lines(self, text: str) -> list[list[str]]:
        return split_lines(text, self.lexicon)

    def is_language_of(self, sentences: list[str]) -> bool:
        return any(map(JAPANESE.search, sentences))

    def undate(self, sentences: list[str]) -> list[str]:
        for step in IN_CONTEXT:
            sentences = step(sentences, self.lexicon)
        return sentences

    def split_clauses(self, sentence: str) -> Iterator[Clause]:
        if is_about_an_organ(sentence, self.lexicon):
            yield about_something_else((sentence,), sentence, self.lexicon)
            return
        for stretch in STRETCH.findall(sentence) if len(sentence) > LONGEST_STRETCH else [sentence]:
            now = self.lexicon["not_the_nodules"].sub("", present_tense(stretch, self.lexicon))
            for parts in clause_groups(now, self.lexicon):
                yield describe(parts, now, self.lexicon)

    def terms(self, name: str, clause: str, earlier: str) -> Iterator[Term]:
        return scope.terms(name, clause, earlier, self.lexicon)

    def stance(self, clause: str, thing: re.Match[str]) -> Stance:
        return scope.stance_of(scope.cue_on_thing(clause, thing, self.lexicon))

    def words(self, sentence: str) -> list[str]:
        return split_words(sentence)

    def is_content(self, word: str) -> bool:
        return word.isalpha() and (
            not HIRAGANA.fullmatch(word)
            or (len(word) > 2 and tagger()(word)[0].feature.pos1 in NAMING)
        )
