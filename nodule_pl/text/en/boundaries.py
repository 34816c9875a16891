"""Whether a piece of an English sentence has a subject of its own, and so starts a clause."""

import re

from nodule_pl.places import SIZE, find_place
from nodule_pl.text.en.pieces import Piece
from nodule_pl.text.reading.lexicon import Lexicon

INDEFINITE = re.compile(r"(?:an?|another)\b")
ATTRIBUTES = re.compile(r"\b(?:of|has|is|in density)\b")


def starts_a_clause(piece: Piece, said: str, lexicon: Lexicon) -> bool:
    """`said` is the clause so far."""
    names_a_lesion = lexicon.finds("any_lesion", said)
    names_another_thing = lexicon.finds("other_thing", said)
    if not names_a_lesion and lexicon["subject_and_verb"].match(piece.text):
        is_complete = names_another_thing or lexicon["subject_and_verb"].match(said)
        return bool(is_complete) and "with" not in piece.joint
    if not (names_a_lesion or names_another_thing):
        return _follows_a_remark(piece, said, lexicon)
    if piece.subject is None:
        return _has_an_unnamed_subject(piece, said, lexicon) or _is_next_of_a_list(
            piece, said, lexicon
        )
    is_break = ";" in piece.joint or "there " in piece.text or "-" in piece.joint
    if lexicon["lesion"].fullmatch(piece.subject[0]):
        return _is_another_lesion(piece, said, is_break, lexicon)
    if is_other(piece, lexicon):
        has_own_verb = lexicon.finds("verb", piece.text) and lexicon.finds("verb", said)
        return is_break or (
            has_own_verb and "with" not in piece.joint and not is_a_bare_list(said, lexicon)
        )
    return _is_another_opacity(piece, said, is_break, lexicon)


def _follows_a_remark(piece: Piece, said: str, lexicon: Lexicon) -> bool:
    """The clause so far has no noun, and may only lead up to the piece."""
    if piece.subject is None:
        return _is_next_of_a_list(piece, said, lexicon)
    if lexicon["airway_subject"].match(said):
        return ";" in piece.joint
    is_a_new_lesion = lexicon["lesion"].fullmatch(piece.subject[0]) and INDEFINITE.match(piece.text)
    return bool(is_a_new_lesion) and lexicon.finds("it_is_described", said)


def _has_an_unnamed_subject(piece: Piece, said: str, lexicon: Lexicon) -> bool:
    """As in "the mass touches a rib, and the cortex is irregular"."""
    is_of_a_lesion, goes_on = (
        lexicon.finds("lesion_by_name", said),
        lexicon["inside"].match(piece.text),
    )
    if lexicon["all_of_them"].match(piece.text):
        return is_of_a_lesion and not lexicon.finds("many_lesions", said)
    if (
        ";" in piece.joint
        and is_of_a_lesion
        and not goes_on
        and not lexicon.finds("points_back", piece.text)
        and lexicon.finds("other_structure", piece.text)
    ):
        return True
    has_subject = lexicon["subject_and_verb"].match(piece.text) and "with" not in piece.joint
    return bool(has_subject and is_of_a_lesion and not goes_on)


def _is_another_lesion(piece: Piece, said: str, is_break: bool, lexicon: Lexicon) -> bool:
    """Not the next noun of "no consolidation, nodule or mass"."""
    assert piece.subject is not None
    if lexicon["awaits_its_name"].fullmatch(said):
        return False
    if (
        is_break
        or piece.joint.endswith("with ")
        or SIZE.search(piece.text)
        or find_place(piece.text).lobe
    ):
        return True
    if lexicon.finds("fresh_start", piece.joint + piece.text[: piece.subject.start()]):
        return True
    return not (piece.text.startswith("as are") or is_a_bare_list(said, lexicon))


def _is_another_opacity(piece: Piece, said: str, is_break: bool, lexicon: Lexicon) -> bool:
    """Such a noun mostly describes the lesion. It needs an article and a place of its own."""
    assert piece.subject is not None
    text, start = piece.text, piece.subject.start()
    if "with" in piece.joint and lexicon["glass_part"].match(text, start):
        return False
    if not (
        is_break
        or lexicon["opens_a_noun_phrase"].match(text)
        or lexicon["names_a_lesion"].match(text, start)
    ):
        return False
    if lexicon.finds("other_structure", text) and SIZE.search(text):
        return True
    is_apart = find_place(text) or lexicon.finds("plainly_another", text)
    return bool(is_apart and (find_place(said) or not lexicon.finds("lesion", said)))


def _is_next_of_a_list(piece: Piece, said: str, lexicon: Lexicon) -> bool:
    """As in "5 mm in the right upper lobe and 3 mm in the lingula"."""
    if not SIZE.search(piece.text) or lexicon["largest"].search(piece.text):
        return False
    here, there = find_place(piece.text), find_place(said.rpartition(":")[2])
    is_placed = (here.lobe and (there.lobe or find_place(said).lobe)) or here.conflicts_with(there)
    return bool(is_placed and SIZE.search(said))


def is_other(piece: Piece, lexicon: Lexicon) -> bool:
    """Whether it is about another structure, or about haze or consolidation beside the lesion."""
    if piece.subject is None or lexicon["lesion"].fullmatch(piece.subject[0]):
        return False
    if lexicon["other_thing"].match(piece.text, piece.subject.start()):
        own = lexicon["lesions_own"].search(piece.text)
        is_held = own and lexicon["held_by"].search(piece.text, own.end())
        return bool(is_held or not (own and own.start() <= piece.subject.end()))
    if not lexicon.finds("haze_noun", piece.text):
        return False
    if lexicon.finds("part_or_rim", piece.text) and not lexicon.finds("widespread", piece.text):
        return False
    if lexicon["apart"].search(piece.text):
        return True
    # "With ground glass density" describes the lesion. After a comma, it is the next finding.
    is_listed = lexicon["listed_haze"].search(piece.text)
    return bool(is_listed and "with" not in piece.joint and not ATTRIBUTES.search(piece.text))


def is_a_bare_list(said: str, lexicon: Lexicon) -> bool:
    """Such as "consolidation, nodules", which waits for its predicate, or "no mass"."""
    if lexicon["denial"].search(said) and not lexicon["pseudo_denial"].search(said):
        noun = lexicon["lesion"].search(said)
        return not noun or bool(lexicon["denial"].search(said, 0, noun.start()))
    return not (
        lexicon["more_than_a_list"].search(said)
        or lexicon.finds("any_term", lexicon["ground_glass"].sub("", said))
    )
