"""What an English clause is about when it names no lesion."""

import re
from dataclasses import replace

from nodule_pl.places import SIZE, find_place
from nodule_pl.text.en.scope import stance
from nodule_pl.text.en.vocabulary import is_familiar
from nodule_pl.text.en.whereabouts import first_place
from nodule_pl.text.reading.grammar import About, Clause, Stance
from nodule_pl.text.reading.lexicon import Lexicon

PRONOUN = re.compile(
    r"^(?:(?:in \w+|\w+ly),? )?(?:its?|they)\b|\b(?:through|within|inside) (?:it|the inside)\b"
)


def describe_remark(clause: Clause, lexicon: Lexicon) -> Clause:
    """It goes on about the lesion only if nothing else could be its subject."""
    text, plain = clause.text, lexicon["interpretation"].sub("", clause.text)
    if _is_about_it(plain, lexicon):
        own = without_foreign(text, lexicon)
        largest = lexicon["largest"].search(own)
        place = first_place(own[largest.start() if largest else 0 :], lexicon)
        gone = lexicon.finds("it_has_gone", text)
        return replace(clause, parts=(own,), inside=True, place=place, gone=gone)
    if _is_an_item(plain, lexicon):
        return replace(
            clause, about=About.LESION, place=first_place(text, lexicon), introduces=True
        )
    if _heads_a_denied_list(plain, lexicon):
        return replace(clause, parts=(without_foreign(text, lexicon),))
    if subject := _other_subject(plain, lexicon) or lexicon["bare_lesion"].search(text):
        is_there = stance(subject.string, subject, lexicon) is not Stance.DENIED
        in_organ = lexicon.finds("other_structure", plain)
        return replace(clause, about=About.OTHER if is_there else About.ASIDE, in_organ=in_organ)
    if _has_an_unknown_subject(text, lexicon):
        return replace(clause, about=About.ASIDE)
    return replace(clause, place=find_place(text)) if lexicon["own_place"].match(text) else clause


def without_foreign(text: str, lexicon: Lexicon) -> str:
    return lexicon["foreign_phrase"].sub(
        lambda words: words[0] if lexicon.finds("lesions_own", words[0]) else "_", text
    )


def _is_about_it(text: str, lexicon: Lexicon) -> bool:
    """Its subject is a pronoun, a part of the lesion, or a sign that only a lesion has."""
    if PRONOUN.search(text):
        return True
    other = lexicon["other_thing"].search(text)
    if other and not lexicon["subject_is_over"].search(text, 0, other.start()):
        return False
    is_a_sign = (
        lexicon.finds("of_a_nodule", text) or lexicon["opens_with_a_part"].match(text)
    ) and not find_place(text)
    return is_a_sign or bool(lexicon["inside"].match(text))


def _is_an_item(text: str, lexicon: Lexicon) -> bool:
    """A line of a list of nodules may give only a size and a lobe."""
    if not (SIZE.search(text) and (find_place(text).lobe or lexicon["item_of_a_side"].match(text))):
        return False
    return not (lexicon.finds("other_thing", text) or lexicon.finds("not_an_item", text))


def _heads_a_denied_list(text: str, lexicon: Lexicon) -> bool:
    """In "no cavitation or effusion", what comes first is still the nodule's."""
    term = lexicon["any_term"].search(text)
    other = term and lexicon["other_thing"].search(text)
    if not (term and other and re.search(r",|\b(?:or|and)\b", text[term.end() : other.start()])):
        return False
    return stance(text, term, lexicon) is Stance.DENIED


def _other_subject(text: str, lexicon: Lexicon) -> re.Match[str] | None:
    """Another structure, haze, or a finding with a place of its own."""
    if (other := lexicon["other_thing"].search(text)) or ":" in text:
        return other
    if airway := lexicon["airway_subject"].match(text):
        own = lexicon["lesions_own"].search(text)
        return None if own and own.start() < airway.end() else airway
    if not lexicon.finds("lesions_own_glass", text) and (haze := lexicon["haze"].search(text)):
        return haze
    is_placed = find_place(text) and not lexicon.finds("lesions_own", text)
    return lexicon["any_term"].search(text) if is_placed else None


def _has_an_unknown_subject(text: str, lexicon: Lexicon) -> bool:
    """As "the tonsils are calcified" has, unless it points back at the lesion."""
    if not (lexicon.finds("any_term", text) or SIZE.search(text)):
        return False
    if lexicon.finds("points_back", text):
        return False
    subject = lexicon["bare_subject_end"].split(text)[0]
    words = re.findall("[a-z]+", lexicon["any_term"].sub("", subject))
    return "_" in subject or not all(is_familiar(word, lexicon) for word in words)
