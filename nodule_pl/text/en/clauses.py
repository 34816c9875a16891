"""Cutting an English sentence where its subject changes."""

import re

from nodule_pl.places import SIZE, find_place
from nodule_pl.text.en.boundaries import INDEFINITE, is_a_bare_list, is_other, starts_a_clause
from nodule_pl.text.en.pieces import Piece, pieces_of
from nodule_pl.text.en.relations import without_relations
from nodule_pl.text.reading.lexicon import Lexicon

OPENS_WITH_A_PLACE = re.compile("(?:in|at|within|on) ")
DEPENDS = re.compile(",? ?(?:with|which|containing) ")
MEASURING = re.compile("measuring .*")


def split_clauses(sentence: str, lexicon: Lexicon) -> list[str]:
    """A lesion's clause has all that describes it, and not the other findings that go with it."""
    if ":" in sentence and (heading := lexicon["heading_of_nodules"].match(sentence)):
        return [heading[0].strip(), *split_clauses(sentence[heading.end() :], lexicon)]
    items = re.split("; | / ", sentence)
    if len(items) > 1 and all(_is_a_whole_item(item) for item in items):
        return [clause for item in items for clause in split_clauses(item, lexicon)]
    if sentence.startswith("no ") and (findings := lexicon["denied_findings"].match(sentence)):
        return [
            findings[0].removesuffix("and ").rstrip(", "),
            *split_clauses(sentence[findings.end() :], lexicon),
        ]
    first, *later = pieces_of(without_relations(sentence, lexicon), lexicon)
    clauses, dropped = [[first]], None
    for piece in later:
        clause = clauses[-1]
        said = _text_of(clause)
        if dropped and _goes_with(dropped, piece, lexicon):
            continue
        dropped = None
        if starts_a_clause(piece, said, lexicon):
            clauses.append([*_take_lead_up(clause, lexicon), piece])
        elif is_other(piece, lexicon) and _describes_a_lesion(said, piece, lexicon):
            _take_lead_up(clause, lexicon)
            clause.append(Piece(", ", _what_returns(piece, said, lexicon), None))
            dropped = piece
        elif not _is_a_finding_elsewhere(piece, said, lexicon):
            clause.append(piece)
    return [text for clause in clauses if clause and (text := _text_of(clause).strip(" ,_"))]


def _is_a_whole_item(item: str) -> bool:
    return bool(SIZE.search(item) and (find_place(item).lobe or "same lobe" in item))


def _text_of(clause: list[Piece]) -> str:
    return clause[0].text + "".join(map(str, clause[1:]))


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
    return bool(noun and (is_no_item or not is_a_bare_list(said, lexicon)))


def _is_a_finding_elsewhere(piece: Piece, said: str, lexicon: Lexicon) -> bool:
    """As in "scattered nodules, calcification along the right pleura": a crowd has no one place."""
    if piece.joint != ", " or not lexicon["placed_finding"].match(piece.text):
        return False
    return (
        lexicon.finds("crowd", said)
        and not lexicon.finds("lesion_by_name", piece.text)
        and not lexicon.finds("largest", piece.text)
    )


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
