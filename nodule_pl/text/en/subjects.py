"""What an English clause says of the lesion that it names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nodule_pl.places import SIZE, Place
from nodule_pl.text.en.nouns import Noun, lesion_noun
from nodule_pl.text.en.organs import is_in_an_organ
from nodule_pl.text.en.remarks import describe_remark, without_foreign
from nodule_pl.text.en.removal import is_gone
from nodule_pl.text.en.scope import stance
from nodule_pl.text.en.whereabouts import is_located, place_of
from nodule_pl.text.reading.grammar import About, Clause, Stance
from nodule_pl.text.reading.lexicon import Lexicon

SINGULAR = re.compile(r"\b(?:an?|one)\b")
TITLE = re.compile(r"(?: \w+)? ?[:=]")
HOLDS_IT = re.compile(r"\b(?:within|inside|in|of) ?$")


def describe(text: str, lexicon: Lexicon) -> Clause:
    own = lexicon["lung_beside_it"].sub("", text) if " lung" in text else text
    in_lung = lexicon.finds("lung", own)
    if (noun := lesion_noun(text, lexicon)) is None:
        return describe_remark(Clause((text,), About.SAME, in_lung=in_lung), lexicon)
    clause = Clause((text,), About.OTHER, noun.name, in_lung=in_lung)
    is_there = _is_affirmed(noun, lexicon)
    if is_in_an_organ(noun, lexicon):
        return replace(clause, about=About.OTHER if is_there else About.ASIDE, in_organ=True)
    if is_gone(noun, lexicon):
        return replace(clause, gone=True)
    if not is_there:
        if known := lexicon["known_lesion"].search(text, noun.match.end()):
            return describe(text[known.start() :], lexicon)  # "No nodule joins the 8 mm nodule."
        return replace(clause, about=About.NO_LESION)
    if _is_named_in_passing(noun, lexicon):
        return replace(clause, about=About.ASIDE, noun="")
    return _of_a_lesion(clause, noun, lexicon)


def with_asides(clauses: list[Clause]) -> Iterator[Clause]:
    """After "a mass is seen, and the artery is encased", the next sentence may be the mass's."""
    after_a_lesion = False
    for clause in clauses:
        is_aside = after_a_lesion and clause.about is About.OTHER and not clause.noun
        yield replace(clause, about=About.ASIDE) if is_aside else clause
        after_a_lesion |= clause.about is About.LESION


def _of_a_lesion(clause: Clause, noun: Noun, lexicon: Lexicon) -> Clause:
    text, refers_back = clause.text, _refers_back(noun, lexicon)
    before = "" if lexicon.finds("other_thing", noun.before) else noun.before
    is_one = SINGULAR.search(noun.modifiers) and "few" not in noun.modifiers
    is_another = (
        bool(noun.number)
        or lexicon.finds("another", noun.modifiers)
        or lexicon.finds("companion_terms", noun.word)
    )
    is_a_title = TITLE.match(noun.after) or lexicon.finds("diagnosis", noun.word)
    # "The mass displaces the middle lobe" does not say where the mass lies.
    is_placed = not refers_back or is_located(noun, lexicon)
    return replace(
        clause,
        parts=(before + noun.modifiers + noun.word + without_foreign(noun.after, lexicon),),
        about=About.LESION,
        place=place_of(noun, lexicon) if is_placed else Place(),
        in_lung=is_placed and (clause.in_lung or lexicon.finds("near_lung", text)),
        vague=not noun.name.endswith(("nodule", "granuloma"))
        or "hypodense" in noun.modifiers
        or lexicon.finds("it_holds", noun.before),
        several=noun.is_plural or (lexicon.finds("several", noun.modifiers) and not is_one),
        another=is_another or lexicon.finds("also_a", text),
        introduces=not (refers_back or is_a_title),
        refers_back=refers_back,
        number=noun.number,
    )


def _is_affirmed(noun: Noun, lexicon: Lexicon) -> bool:
    is_known = not noun.modifiers.strip() or lexicon.finds("definite", noun.modifiers)
    if (
        HOLDS_IT.search(noun.before)
        and is_known
        and not lexicon.finds("sign_of", noun.before + noun.modifiers)
    ):
        return True  # "Calcification within the nodule is not seen."
    if lexicon.finds("definite", noun.modifiers) and lexicon.finds("called", noun.before):
        return True
    if lexicon["no_lesion_in"].match(noun.before) and not noun.modifiers.strip():
        return False  # "No lesion is seen in mass or nodular form."
    return stance(noun.match.string, noun.match, lexicon) is Stance.AFFIRMED


def _refers_back(noun: Noun, lexicon: Lexicon) -> bool:
    """Not with a size, as in "the 21 mm nodule": that may be its first mention."""
    words = noun.modifiers.strip()
    if lexicon.finds("companion_terms", noun.word):
        return words.startswith("the")
    is_known = lexicon.finds("definite", words) and not SIZE.search(words)
    is_bare = not (words or noun.is_plural) and lexicon.finds("part_of", noun.before)
    return is_known or is_bare or lexicon.finds("it_is", noun.before)


def _is_named_in_passing(noun: Noun, lexicon: Lexicon) -> bool:
    """As in "atelectasis is caused by the mass"."""
    before, finds = noun.before, lexicon.finds
    has_other_subject = finds("other_thing", before) or finds("haze", before)
    is_of_a_part = finds("part", before) or finds("denial", before)
    return has_other_subject and not is_of_a_part and _refers_back(noun, lexicon)
