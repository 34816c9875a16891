"""Cutting an English sentence where its subject changes."""

import re

from nodule_pl.places import SIZE, find_place
from nodule_pl.text.en.pieces import Piece, pieces_of
from nodule_pl.text.en.relations import without_relations
from nodule_pl.text.reading.lexicon import Lexicon

INDEFINITE = re.compile(r"(?:an?|another)\b")
OPENS_WITH_A_PLACE = re.compile("(?:in|at|within|on) ")
ATTRIBUTES = re.compile(r"\b(?:of|has|is|in density)\b")
DEPENDS = re.compile(",? ?(?:with|which|containing) ")
MEASURING = re.compile("measuring .*")


def split_clauses(sentence: str, lexicon: Lexicon) -> list[str]:
    """A lesion's clause has all that describes it, and not the other findings that go with it."""
    if ":" in sentence and (heading := lexicon["heading_of_nodules"].match(sentence)):
        return [heading[0].strip(), *split_clauses(sentence[heading.end() :], lexicon)]
    items = re.split("; | / ", sentence)
    if len(items) > 1 and all(SIZE.search(item) and find_place(item).lobe for item in items):
        return [clause for item in items for clause in split_clauses(item, lexicon)]
    first, *later = pieces_of(without_relations(sentence, lexicon), lexicon)
    clauses, dropped = [[first]], None
    for piece in later:
        clause = clauses[-1]
        said = "".join(map(str, clause))
        if dropped and _goes_with(dropped, piece, lexicon):
            continue
        dropped = None
        if _starts_a_clause(piece, said, lexicon):
            clauses.append([*_take_lead_up(clause, lexicon), piece])
        elif _is_other(piece, lexicon) and _describes_a_lesion(said, piece, lexicon):
            _take_lead_up(clause, lexicon)
            clause.append(Piece(", ", _what_returns(piece, said, lexicon), None))
            dropped = piece
        else:
            clause.append(piece)
    texts = (clause[0].text + "".join(map(str, clause[1:])) for clause in clauses if clause)
    return [stripped for text in texts if (stripped := text.strip(" ,_"))]


def _goes_with(dropped: Piece, piece: Piece, lexicon: Lexicon) -> bool:
    """As in "a nodule, and the spleen with granulomas", or "a nodule and a lymph node, 28 mm"."""
    if lexicon["its_measure"].match(str(piece)):
        return lexicon.finds("other_structure", dropped.text)
    is_a_lung_lesion = lexicon.finds("lesion", piece.text) and lexicon.finds("lung", piece.text)
    return bool(DEPENDS.match(str(piece))) and not is_a_lung_lesion


def _describes_a_lesion(said: str, piece: Piece, lexicon: Lexicon) -> bool:
    """Not one that denies it, as "no nodule or effusion is seen" does."""
    noun = lexicon["lesion_by_name"].search(said)
    is_no_item = INDEFINITE.match(piece.text) and not lexicon.finds("denial", said)
    return bool(noun and (is_no_item or not _is_a_bare_list(said, lexicon)))


def _is_a_bare_list(said: str, lexicon: Lexicon) -> bool:
    """Such as "consolidation, nodules", which waits for its predicate, or "no mass"."""
    if lexicon["denial"].search(said) and not lexicon["pseudo_denial"].search(said):
        noun = lexicon["lesion"].search(said)
        return not noun or bool(lexicon["denial"].search(said, 0, noun.start()))
    return not (
        lexicon["more_than_a_list"].search(said)
        or lexicon.finds("any_term", lexicon["ground_glass"].sub("", said))
    )


def _starts_a_clause(piece: Piece, said: str, lexicon: Lexicon) -> bool:
    if lexicon["subject_and_verb"].match(piece.text) and not lexicon.finds("any_lesion", said):
        return (
            bool(lexicon["subject_and_verb"].match(said) or lexicon.finds("other_thing", said))
            and "with" not in piece.joint
        )
    if not (lexicon.finds("any_lesion", said) or lexicon.finds("other_thing", said)):
        if piece.subject and lexicon["airway_subject"].match(said):
            return ";" in piece.joint
        if piece.subject and lexicon.finds("it_is_described", said):
            return bool(
                lexicon["lesion"].fullmatch(piece.subject[0]) and INDEFINITE.match(piece.text)
            )
        is_item = SIZE.search(said) and piece.subject is None
        return bool(is_item and _is_next_of_a_list(piece, said, lexicon))
    if piece.subject is None:
        return _has_its_own_subject(piece, said, lexicon) or _is_next_of_a_list(
            piece, said, lexicon
        )
    is_break = ";" in piece.joint or "there " in piece.text or "-" in piece.joint
    if lexicon["lesion"].fullmatch(piece.subject[0]):
        if lexicon["awaits_its_name"].fullmatch(said):
            return False
        is_bare = not lexicon["fresh_start"].search(
            piece.joint + piece.text[: piece.subject.start()]
        )
        is_specific = SIZE.search(piece.text) or find_place(piece.text).lobe
        continues = is_bare and (piece.text.startswith("as are") or _is_a_bare_list(said, lexicon))
        return is_break or bool(is_specific) or not continues or piece.joint.endswith("with ")
    if _is_other(piece, lexicon):
        has_own_verb = lexicon["verb"].search(piece.text) and lexicon["verb"].search(said)
        return is_break or bool(
            has_own_verb and "with" not in piece.joint and not _is_a_bare_list(said, lexicon)
        )
    is_new = (
        is_break
        or lexicon["opens_a_noun_phrase"].match(piece.text)
        or lexicon["names_a_lesion"].match(piece.text, piece.subject.start())
    )
    if is_new and lexicon.finds("other_structure", piece.text) and SIZE.search(piece.text):
        return True
    return bool(
        is_new
        and (find_place(piece.text) or lexicon.finds("plainly_another", piece.text))
        and (find_place(said) or not lexicon["lesion"].search(said))
    )


def _has_its_own_subject(piece: Piece, said: str, lexicon: Lexicon) -> bool:
    """As in "the mass touches a rib, and the cortex is irregular"."""
    if lexicon["all_of_them"].match(piece.text):
        return lexicon.finds("lesion", said) and not lexicon.finds("many_lesions", said)
    has_subject = lexicon["subject_and_verb"].match(piece.text) and "with" not in piece.joint
    return bool(
        has_subject and not lexicon["inside"].match(piece.text) and lexicon.finds("lesion", said)
    )


def _is_next_of_a_list(piece: Piece, said: str, lexicon: Lexicon) -> bool:
    """As in "5 mm in the right upper lobe and 3 mm in the lingula"."""
    if not SIZE.search(piece.text) or lexicon["largest"].search(piece.text):
        return False
    here, there = find_place(piece.text), find_place(said.rpartition(":")[2])
    is_placed = (here.lobe and (there.lobe or find_place(said).lobe)) or here.conflicts_with(there)
    return bool(is_placed and SIZE.search(said))


def _is_other(piece: Piece, lexicon: Lexicon) -> bool:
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


def _take_lead_up(clause: list[Piece], lexicon: Lexicon) -> list[Piece]:
    """Removes the last pieces if they are the next noun's: "and a smooth", "; in the lingula"."""
    for count in range(1, min(len(clause), 5)):
        first = clause[-count]
        if (
            first.subject
            or lexicon.finds("margin", first.text)
            or lexicon.finds("participle", first.text)
            or "with" in first.joint
        ):
            break
        opens = lexicon["opens_a_noun_phrase"].match(first.text)
        is_unfinished = opens and not lexicon["preposition"].search(first.text, opens.end())
        is_fronted = OPENS_WITH_A_PLACE.match(first.text) and first.joint.strip() != ","
        is_next = first.joint.endswith(", ") or find_place("".join(map(str, clause[:-count])))
        if is_unfinished or (is_fronted and is_next):
            taken, clause[-count:] = clause[-count:], []
            return taken
    return []


def _what_returns(piece: Piece, said: str, lexicon: Lexicon) -> str:
    """In "a nodule with adjacent scarring in the lingula", the place is the nodule's too."""
    assert piece.subject is not None
    if piece.joint == ", " and lexicon["bare_organ"].fullmatch(piece.text):
        return (
            "" if lexicon.finds("lung", said) or not SIZE.search(said) else f"in the {piece.text}"
        )
    if "with" not in piece.joint:
        # "A cluster of nodules and opacities occupies the lingula" has one verb for both.
        verb = piece.joint.strip() == "and" and lexicon["verb"].search(piece.text)
        is_shared = verb and not (find_place(said) or lexicon.finds("other_structure", piece.text))
        return piece.text[verb.start() :] if verb and is_shared else ""
    rests = [lexicon["shared_place"].search(piece.text, piece.subject.end())]
    if not lexicon["other_structure"].search(piece.text, 0, piece.subject.end()):
        rests.append(MEASURING.search(piece.text, piece.subject.end()))
    return max((rest[0] for rest in rests if rest), key=len, default="")
