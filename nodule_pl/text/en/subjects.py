"""What an English clause says of the lesion that it names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nodule_pl.places import SIZE, Place
from nodule_pl.text.en.nouns import Noun, is_in_an_organ, lesion_noun
from nodule_pl.text.en.remarks import describe_remark, without_foreign
from nodule_pl.text.en.scope import stance
from nodule_pl.text.en.whereabouts import is_located, place_of
from nodule_pl.text.reading.grammar import About, Clause, Stance
from nodule_pl.text.reading.lexicon import Lexicon

SINGULAR = re.compile(r"\b(?:an?|one)\b")
TITLE = re.compile(r"(?: \w+)? ?[:=]")
HOLDS_IT = re.compile(r"\b(?:within|inside|in|of) ?$")


def describe(text: str, lexicon: Lexicon) -> Clause:
    in_lung = lexicon.finds(
        "lung",
        lexicon["lung_beside_it"].sub("", text) if "the" in text and " lung" in text else text,
    )
    clause = Clause((text,), About.SAME, in_lung=in_lung)
    if (noun := lesion_noun(text, lexicon)) is None:
        return describe_remark(clause, lexicon)
    clause = replace(clause, about=About.OTHER, noun=noun.name)
    is_there = _is_affirmed(noun, lexicon)
    if is_in_an_organ(noun, lexicon):
        return replace(clause, about=About.OTHER if is_there else About.ASIDE, in_organ=True)
    is_measured_now = lexicon.finds("measured_now", text)
    if not is_measured_now and (_was_removed(noun, lexicon) or _has_gone(noun, lexicon)):
        return replace(clause, gone=True)
    if not is_there:
        # "No new nodules accompany the 8 mm nodule."
        known = lexicon["known_lesion"].search(text, noun.match.end())
        return (
            describe(text[known.start() :], lexicon)
            if known
            else replace(clause, about=About.NO_LESION)
        )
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
    is_known = lexicon.finds("definite", noun.modifiers) and not SIZE.search(noun.modifiers)
    is_bare = not (noun.modifiers.strip() or noun.is_plural) and lexicon.finds(
        "part_of", noun.before
    )
    if lexicon.finds("companion_terms", noun.word) and not noun.modifiers.lstrip().startswith(
        "the"
    ):
        return False
    return is_known or is_bare or lexicon.finds("it_is", noun.before)


def _is_named_in_passing(noun: Noun, lexicon: Lexicon) -> bool:
    """As in "atelectasis is caused by the mass"."""
    has_other_subject = lexicon.finds("other_thing", noun.before) or lexicon.finds(
        "haze", noun.before
    )
    is_of_a_part = lexicon.finds("part", noun.before) or lexicon.finds("denial", noun.before)
    return has_other_subject and not is_of_a_part and _refers_back(noun, lexicon)


def _was_removed(noun: Noun, lexicon: Lexicon) -> bool:
    """As in "resolution of the nodule", but not "resolution of pneumonia unmasks a nodule"."""
    before = noun.before + noun.modifiers
    if noun.before.rstrip().endswith("none of") and lexicon["can_be_seen"].match(noun.after):
        return True
    if lexicon.finds("is_planned", noun.after):
        return False
    *_, removal = [None, *lexicon["removal"].finditer(before)]
    if removal is None or lexicon.finds("not_yet", before[: removal.start()]):
        return False
    return not lexicon.finds("removal_end", before[removal.end() :])


def _has_gone(noun: Noun, lexicon: Lexicon) -> bool:
    """As in "the nodule, which measured 9 mm, has resolved", but not where only its cavity has."""
    if lexicon.finds("is_no_lesion", noun.after):
        return True
    gone = lexicon["has_gone"].search(noun.after)
    if gone is None or lexicon.finds("feature", noun.before):
        return False
    if lexicon["was_resected"].match(gone[0]) and lexicon.finds("showed", noun.before):
        return False
    return not lexicon.finds("next_subject", noun.after[: gone.start()])
