"""The signs that the rules may have misread a report."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache

from nodule_pl.places import REMEMBERED_TEXTS, SIZE, find_place, find_size_mm
from nodule_pl.text.labeller import OTHER_LANGUAGE, Doubt
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import About, Grammar, Stance
from nodule_pl.text.reading.report import Report
from nodule_pl.text.reading.statements import CONCERNS, TERMS, Statements

MAX_UNKNOWN_WORDS = 6
# A rival is this close in prominence, in doublings of size.
RIVAL_WITHIN = 1.0
LEFT_OF_A_FORM = re.compile(
    r"[|=□☐☑■●\[\\]|__|respectively|\b(?:former|latter)\b|前者|後者|それぞれ"
)


class Sign(Enum):
    """What the user is told, and the share of the confidence that it takes away."""

    LESION_PASSED_OVER = "a lesion was passed over", 0.2
    MEASURED_PASSED_OVER = "something measured was passed over", 0.4
    ORPHAN = "a description has no lesion", 0.4
    TERM_PASSED_OVER = "a term in its sentences was passed over", 0.2
    NEXT_PASSED_OVER = "a term after it was passed over", 0.12
    RIVAL = "another lesion may be the main one", 0.4
    NO_SIZE = "it has no size", 0.3
    NO_PLACE = "it has no place", 0.35
    NO_NOUN = "it is not called a nodule or mass", 0.15
    MAY_BE_GONE = "it may be denied, or gone", 0.3
    TWO_SIZES = "it may be two lesions", 0.2
    CONTRADICTION = "its statements disagree", 0.35
    OPACITY = "its opacity is pieced together", 0.35
    GROUP = "its labels may be only some nodules'", 0.15
    DETACHED = "a label may be something else's", 0.2
    LAYOUT = "it is laid out in an unusual way", 0.25
    UNKNOWN = "unknown words", 0.03

    def doubt(self, words: str = "") -> Doubt:
        return Doubt(*self.value, words)


def doubts_of_no_lesion(report: Report, grammar: Grammar) -> Iterator[Doubt]:
    lexicon = grammar.lexicon
    if report.status == OTHER_LANGUAGE and any(map(lexicon["lesion"].search, report.sentences)):
        yield Sign.LESION_PASSED_OVER.doubt()
    denials = {number for number, clause in report.skipped if clause.about is About.NO_LESION}
    for number, clause in report.skipped:
        if clause.about is About.NO_LESION or (clause.in_organ and not clause.in_lung):
            continue
        if noun := lexicon["lesion"].search(clause.text):
            yield (Sign.NEXT_PASSED_OVER if clause.gone else Sign.LESION_PASSED_OVER).doubt(noun[0])
            break
        if number not in denials and clause.in_lung and (size := SIZE.search(clause.text)):
            yield Sign.MEASURED_PASSED_OVER.doubt(size[0])
            break
    for number, clause in report.skipped:
        is_free = number not in denials and not clause.in_organ and not clause.gone
        if is_free and (term := lexicon["description_or_shape"].search(clause.text)):
            yield Sign.TERM_PASSED_OVER.doubt(term[0])
            break


def doubts_of(
    lesion: Description, said: list[Statements], report: Report, grammar: Grammar
) -> Iterator[Doubt]:
    """`said` is what the report states of each of its lesions."""
    own = said[report.lesions.index(lesion)]
    if lesion is report.lesions[0] and any(
        lesion.prominence - rival.prominence < RIVAL_WITHIN and {*theirs.stated} != {*own.stated}
        for rival, theirs in zip(report.lesions[1:], said[1:], strict=True)
    ):
        yield Sign.RIVAL.doubt()
    yield from _of_its_identity(lesion, grammar)
    yield from _of_its_statements(lesion, own, grammar)
    yield from _of_what_was_passed_over(lesion, own, report, grammar)
    for word in unknown_words(lesion.text, grammar)[:MAX_UNKNOWN_WORDS]:
        yield Sign.UNKNOWN.doubt(word)


def unknown_words(text: str, grammar: Grammar) -> list[str]:
    rest = grammar.lexicon["any_term"].sub(" ", text)
    return [*dict.fromkeys(word for word in grammar.words(rest) if grammar.is_unknown(word))]


def _of_its_identity(lesion: Description, grammar: Grammar) -> Iterator[Doubt]:
    lexicon = grammar.lexicon
    if not lexicon["lesion"].search(lesion.noun):
        yield Sign.NO_NOUN.doubt(lesion.noun)
    if not (lesion.size_mm or lesion.several):
        yield Sign.NO_SIZE.doubt()
    if not (lesion.place.side or lesion.several):
        yield Sign.NO_PLACE.doubt()
    if mark := LEFT_OF_A_FORM.search(lesion.text):
        yield Sign.LAYOUT.doubt(mark[0])
    if gone := lexicon["maybe_gone"].search(lesion.text):
        yield Sign.MAY_BE_GONE.doubt(gone[0])
    nouns = [clause for _, clause in lesion.clauses if lexicon["lesion"].search(clause)]
    largest_mm = max((find_size_mm(clause) or 0 for clause in nouns), default=0)
    places = [find_place(clause) for _, clause in lesion.clauses]
    is_scattered = not lesion.several and any(
        lesion.place.conflicts_with(place, by_segment=False) for place in places
    )
    if is_scattered or (lesion.size_mm and largest_mm > 1.5 * lesion.size_mm):
        yield Sign.TWO_SIZES.doubt()


def _of_its_statements(lesion: Description, own: Statements, grammar: Grammar) -> Iterator[Doubt]:
    lexicon = grammar.lexicon
    stances = {(mention.term, mention.stance) for mention in own.mentions}
    affirmed = {term for term, stance in stances if stance is Stance.AFFIRMED}
    is_torn = any((term, Stance.DENIED) in stances for term in affirmed)
    if (
        is_torn
        or {"smooth", "irregular"} <= affirmed
        or {"well_defined", "ill_defined"} <= affirmed
    ):
        yield Sign.CONTRADICTION.doubt()
    if "part_solid" in own.stated and not affirmed & {"part_solid", "solid_part"}:
        yield Sign.OPACITY.doubt()
    if lesion.several and own.stated:
        yield Sign.GROUP.doubt()
    for mention in own.stated.values():
        is_attached = lexicon["lesion"].search(mention.clause) or lexicon["inside"].match(
            mention.clause
        )
        is_haze = mention.term == "ground_glass"
        if not is_attached and (is_haze or unknown_words(mention.clause, grammar)):
            yield Sign.DETACHED.doubt(mention.term)
            break


def _of_what_was_passed_over(
    lesion: Description, own: Statements, report: Report, grammar: Grammar
) -> Iterator[Doubt]:
    """Terms that went to no lesion, and would have changed its labels."""
    numbers = {*lesion.paragraph()}
    taken = {number for one in report.lesions if one is not lesion for number in one.paragraph()}
    in_organs = {number for number, clause in report.skipped if clause.in_organ}
    loose = [(number, clause) for number, clause in report.skipped if number not in in_organs]
    texts = {
        Sign.TERM_PASSED_OVER: [report.sentences[number] for number in sorted(numbers - taken)],
        Sign.ORPHAN: [
            clause.text
            for _, clause in loose
            if clause.about is not About.NO_LESION
            and grammar.lexicon["description"].search(clause.text)
        ],
        Sign.NEXT_PASSED_OVER: [
            clause.text for number, clause in loose if number - 1 in numbers - {number}
        ],
    }
    for sign, parts in texts.items():
        terms = grammar.lexicon["any_term"].finditer("、".join(parts))
        if term := next((term for term in terms if _is_unheard(term[0], own, grammar)), None):
            yield sign.doubt(term[0])


def _is_unheard(term: str, own: Statements, grammar: Grammar) -> bool:
    return not any(own.discussed.issuperset(labels) for labels in _concerns(term, grammar))


@lru_cache(REMEMBERED_TEXTS)
def _concerns(term: str, grammar: Grammar) -> list[list[str]]:
    return [CONCERNS[name] for name in TERMS if grammar.lexicon[name].search(term)]
