"""Looking for the signs that the rules have misread a report."""

import re
from collections.abc import Iterator
from functools import lru_cache

from nodule_pl.places import REMEMBERED_TEXTS, SIZE, find_place, find_size_mm
from nodule_pl.text.labeller import OTHER_LANGUAGE, Doubt
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import About, Grammar, Stance
from nodule_pl.text.reading.lexicon import Lexicon
from nodule_pl.text.reading.report import Report
from nodule_pl.text.reading.signs import Sign
from nodule_pl.text.reading.statements import CONCERNS, OPACITY_TERMS, TERMS, Statements

MAX_UNKNOWN_WORDS = 6
# This many words and spaces are beside a term. A bare one has fewer characters than this with it.
BESIDE, BARE = 5, 3
# A rival is this close in prominence, in doublings of size.
RIVAL_WITHIN = 1.0
LEFT_OF_A_FORM = re.compile(
    r"[|=□☐☑■●\[\\]|__|respectively|\b(?:former|latter)\b|前者|後者|それぞれ"
)
# Where an entry's words are used of a lesion, one of these terms is expected too.
EXPECTED = {
    "hint_of_a_margin": {
        "well_defined",
        "ill_defined",
        "smooth",
        "irregular",
        "spiculated",
        "lobulated",
    },
    "hint_of_definition": {"well_defined", "ill_defined"},
    "hint_of_an_outline": {"smooth", "irregular"},
    "hint_of_indentation": {"pleural_indentation"},
    "hint_of_air": {"air_bronchogram", "cavity"},
    "hint_of_an_opacity": {*OPACITY_TERMS, "calcification"},
}


def doubts_of_no_lesion(report: Report, grammar: Grammar) -> Iterator[Doubt]:
    lexicon, signs = grammar.lexicon, dict[Sign, str]()
    if report.status == OTHER_LANGUAGE and any(map(lexicon["lesion"].search, report.sentences)):
        signs[Sign.LESION_SKIPPED] = ""
    denials = {number for number, clause in report.skipped if clause.about is About.NO_LESION}
    for number, clause in report.skipped:
        text, is_denied = clause.text, clause.about is About.NO_LESION or clause.gone
        if is_denied or (clause.in_organ and not (clause.noun or clause.in_lung)):
            continue
        if lexicon.finds("lesion", text) and (
            not clause.in_organ or lexicon.finds("lung", report.sentences[number])
        ):
            sign = Sign.ORGAN_OR_LUNG if clause.in_organ else Sign.LESION_SKIPPED
            signs.setdefault(sign, min(lexicon.words("lesion", text)))
        if number in denials or (clause.in_organ and not clause.in_lung):
            continue
        if clause.in_lung and (size := SIZE.search(text)):
            signs.setdefault(Sign.MEASUREMENT_SKIPPED, size[0])
        if terms := lexicon.words(
            "any_term" if clause.in_lung and SIZE.search(text) else "description_or_shape", text
        ):
            signs.setdefault(Sign.ORPHAN, min(terms))
    read = {number for number, _ in report.skipped}
    # The findings may have been taken for the request, or for what is past.
    for sentence in (text for number, text in enumerate(report.sentences) if number not in read):
        if (size := SIZE.search(sentence)) and lexicon.finds("lung", sentence):
            signs.setdefault(Sign.MEASUREMENT_SKIPPED, size[0])
    yield from (sign.doubt(words) for sign, words in signs.items())


def doubts_of(
    lesion: Description, said: list[Statements], report: Report, grammar: Grammar
) -> Iterator[Doubt]:
    """`said` is what the report states of each of its lesions."""
    own = said[report.lesions.index(lesion)]
    for other, theirs in zip(report.lesions, said, strict=True):
        if theirs.stated.keys() == own.stated.keys():
            continue
        if lesion is report.lesions[0] and lesion.prominence - other.prominence < RIVAL_WITHIN:
            yield Sign.RIVAL.doubt()
            break
        if theirs.stated.keys() - own.stated.keys() and _may_share(lesion, own, other):
            yield Sign.SHARED.doubt()
            break
    yield from _of_its_identity(lesion, report, grammar.lexicon)
    yield from _of_its_statements(lesion, own, grammar)
    yield from _of_its_mentions(own, grammar)
    yield from _of_what_was_skipped(lesion, own, report, grammar.lexicon)
    describing = (clause for _, clause in lesion.clauses if _describes(clause, grammar.lexicon))
    unknown = (word for clause in describing for word in unknown_words(clause, grammar))
    yield from map(Sign.UNKNOWN.doubt, [*dict.fromkeys(unknown)][:MAX_UNKNOWN_WORDS])


@lru_cache(REMEMBERED_TEXTS)
def unknown_words(text: str, grammar: Grammar) -> list[str]:
    terms = grammar.lexicon.words("any_term", text)
    unknown = filter(grammar.is_unknown, grammar.words(text))
    return [word for word in unknown if not any(word in term or term in word for term in terms)]


def _describes(clause: str, lexicon: Lexicon) -> bool:
    """As advice and the diagnosis do not."""
    return bool(
        lexicon.words("any_term", clause)
        or lexicon.finds("lesion", clause)
        or lexicon["inside"].match(clause)
    )


def _may_share(lesion: Description, said: Statements, other: Description) -> bool:
    """They were named together and only the other is described, or they may be one."""
    if lesion.first_named == other.first_named and not said.stated:
        return True
    are_both_sized = lesion.size_mm and other.size_mm
    return not (are_both_sized or other.several or lesion.place.conflicts_with(other.place))


def _of_its_identity(lesion: Description, report: Report, lexicon: Lexicon) -> Iterator[Doubt]:
    if not lexicon.finds("lesion", lesion.noun or lesion.text):
        yield Sign.NO_NOUN.doubt(lesion.noun)
    # A paragraph that was cut out of a report may give neither.
    if not (lesion.size_mm or lesion.several) and any(map(find_size_mm, report.sentences)):
        yield Sign.NO_SIZE.doubt()
    if not (lesion.place.side or lesion.several) and any(map(find_place, report.sentences)):
        yield Sign.NO_PLACE.doubt()
    if not (lesion.place.lobe or lexicon.finds("lung", lesion.text)) and any(
        it.in_organ for _, it in report.skipped
    ):
        yield Sign.ORGAN_OR_LUNG.doubt()
    if mark := LEFT_OF_A_FORM.search(lesion.text):
        yield Sign.LAYOUT.doubt(mark[0])
    if gone := lexicon.words("maybe_gone", lesion.text):
        yield Sign.MAY_BE_GONE.doubt(min(gone))
    if lesion.overruled_at:
        yield Sign.AMENDED.doubt()
    elif len(lesion.clauses) > 1 and _may_be_two(lesion, lexicon):
        yield Sign.TWO_SIZES.doubt()


def _may_be_two(lesion: Description, lexicon: Lexicon) -> bool:
    nouns = [clause for _, clause in lesion.clauses if lexicon.finds("lesion", clause)]
    largest_mm = max((find_size_mm(clause) or 0 for clause in nouns), default=0)
    is_scattered = not lesion.several and any(
        lesion.place.conflicts_with(find_place(clause), by_segment=False)
        for _, clause in lesion.clauses
    )
    return is_scattered or bool(lesion.size_mm and largest_mm > 1.5 * lesion.size_mm)


def _of_its_statements(lesion: Description, own: Statements, grammar: Grammar) -> Iterator[Doubt]:
    stances = {(mention.term, mention.stance) for mention in own.mentions}
    affirmed = {term for term, stance in stances if stance is Stance.AFFIRMED}
    is_torn = any((term, Stance.DENIED) in stances for term in affirmed)
    pairs = [{"smooth", "irregular"}, {"well_defined", "ill_defined"}, {"smooth", "spiculated"}]
    if is_torn or any(pair <= affirmed for pair in pairs):
        yield Sign.CONTRADICTION.doubt()
    if "part_solid" in own.stated and not affirmed & {"part_solid", "solid_part"}:
        yield Sign.OPACITY.doubt()
    if lesion.several and own.stated:
        yield Sign.GROUP.doubt()


def _of_its_mentions(own: Statements, grammar: Grammar) -> Iterator[Doubt]:
    lexicon, signs = grammar.lexicon, dict[Sign, str]()
    for mention in own.stated.values():
        clause = mention.clause
        is_attached = lexicon.finds("lesion", clause) or lexicon["inside"].match(clause)
        if not is_attached and (mention.term == "ground_glass" or unknown_words(clause, grammar)):
            signs.setdefault(Sign.DETACHED, mention.words)
        before, _, after = clause.partition(mention.words or clause)
        if mention.stance is Stance.AFFIRMED and (
            lexicon.finds("hint_of_a_denial_before", before)
            or lexicon["hint_of_a_denial_after"].match(after)
        ):
            signs.setdefault(Sign.NEAR_A_DENIAL, mention.words)
        if unknown_words(clause, grammar) and (near := _unknown_beside(before, after, grammar)):
            signs.setdefault(Sign.UNKNOWN_BESIDE, near)
        if len(before + after) < BARE and mention.stance is Stance.AFFIRMED and not is_attached:
            signs.setdefault(Sign.BARE_TERM, mention.words)
        if lexicon.finds("other_finding", clause):
            signs.setdefault(Sign.NEIGHBOUR, mention.words)
    yield from (sign.doubt(words) for sign, words in signs.items())


def _unknown_beside(before: str, after: str, grammar: Grammar) -> str:
    near = grammar.words(before)[-BESIDE:] + grammar.words(after)[:BESIDE]
    return next(filter(grammar.is_unknown, (word for word in near if len(word) > 1)), "")


def _of_what_was_skipped(
    lesion: Description, own: Statements, report: Report, lexicon: Lexicon
) -> Iterator[Doubt]:
    """Words that gave it no label, and would have changed its labels."""
    numbers = {*lesion.paragraph()}
    taken = {
        number for other in report.lesions if other is not lesion for number, _ in other.clauses
    }
    in_organs = {number for number, clause in report.skipped if clause.in_organ}
    loose = [(number, clause) for number, clause in report.skipped if number not in in_organs]
    sentences = [report.sentences[number] for number in sorted(numbers - taken)]
    following = [clause.text for number, clause in loose if number - 1 in numbers - {number}]
    orphans = [clause.text for _, clause in loose if clause.about is not About.NO_LESION]
    for sign, entry, texts in (
        (Sign.TERM_SKIPPED, "any_term", sentences),
        (Sign.NEXT_SKIPPED, "any_term", following),
        (Sign.ORPHAN, "description_or_shape", orphans),
    ):
        terms = (term for text in texts for term in sorted(lexicon.words(entry, text)))
        if term := next((term for term in terms if _is_unheard(term, own, lexicon)), None):
            yield sign.doubt(term)
    heard = {mention.term for mention in own.mentions}
    text = "、".join(sentences + following)
    for entry, expected in EXPECTED.items():
        if not heard & expected and (hint := lexicon[entry].search(text)):
            yield Sign.UNREAD.doubt(hint[0])


def _is_unheard(term: str, own: Statements, lexicon: Lexicon) -> bool:
    return not any(map(own.discussed.issuperset, _concerns(term, lexicon)))


@lru_cache(REMEMBERED_TEXTS)
def _concerns(term: str, lexicon: Lexicon) -> list[list[str]]:
    return [CONCERNS[name] for name in TERMS if lexicon[name].search(term)]
